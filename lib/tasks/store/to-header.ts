import { pick } from 'es-toolkit';
import type { Actor } from '@/engine/base/actor';
import { routingLabel } from '@/engine/tasks/audience';
import { seesData } from '@/engine/tasks/permissions';
import { taskHeader, type TaskHeader } from './schemas';
import type { StoredTask } from './task-row';

const STORED_FIELDS = taskHeader.keyof().exclude(['routing']).options;

/** A task as one caller may see it in a list (rule D1). */
export function toHeader(task: StoredTask, actor: Actor): TaskHeader {
  return {
    ...pick(task, STORED_FIELDS),
    name: task.filledName !== null && seesData(task, actor) ? task.filledName : task.name,
    summary: task.summary !== null && seesData(task, actor) ? task.summary : null,
    routing: routingLabel(task),
  };
}
