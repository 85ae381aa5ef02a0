import type { Actor } from '@/engine/base/actor';
import { viewTask, type TaskView } from '@/engine/runtime/views';
import { loadInstance } from '@/lib/processes/store/load-instance';
import { taskClosed, type TaskWait } from './task-wait';
import { inspect } from '@/lib/processes/cascade/with-needs';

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
