import type { Actor } from '@/engine/actor';
import { viewTask, type TaskView } from '@/engine/runtime/views';
import { loadInstance } from './store/load-instance';
import { taskClosed, type TaskWait } from './task-wait';
import { inspect } from './with-needs';

/** The form and data of an open process task (rules D1 and D2). */
export async function readTaskView(
  { instanceId, waitKey }: TaskWait,
  viewer: Actor,
): Promise<TaskView> {
  const instance = await loadInstance(instanceId, waitKey);
  const view = await inspect(instance, (run) => viewTask(run, waitKey), viewer);
  if (!view) throw taskClosed();
  return view;
}
