import type { Actor } from '@/engine/base/actor';
import { notEligible } from '@/engine/tasks/checks';
import type { Refusal } from '@/engine/tasks/decision';
import type { Task } from '@/engine/tasks/task';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { Problem } from '@/lib/platform/requests/problem';
import { findVisibleTask } from '@/lib/tasks/store/find-task';

export function throwIfRefused(refusal: Refusal | null): void {
  if (refusal) throw new Problem(refusal.code, refusal.detail);
}

/** The task, for those who may see its data (rule O1). What people add to a task counts as data. */
export async function findOpenedTask(actor: Actor, id: string, part: string): Promise<Task> {
  const { task, sight } = await findVisibleTask(actor, id);
  if (sight === 'header') throwIfRefused(notEligible(task, actor));
  if (sight === 'audited') await recordAudit(actor, 'task.read', `task:${task.id}`, { part });
  return task;
}
