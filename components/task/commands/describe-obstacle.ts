import type { TaskHeader } from '@/lib/tasks/store/schemas';

/** What keeps this person from working on the task, in names rather than ids; null if nothing does. */
export function describeObstacle(task: TaskHeader, myId: string): string | null {
  if (task.status === 'cancelled') return 'This task was cancelled.';
  if (task.status === 'completed') {
    const performer =
      task.completedBy === myId ? 'You' : (task.completedByName ?? task.completedBy);
    return `${performer} completed this task.`;
  }
  if (task.suspended)
    return 'Its case is suspended. It can’t be worked on until an admin resumes that.';
  if (task.locked)
    return 'A manager has locked this task. It can’t be worked on until it is unlocked.';
  if (task.holder !== null && task.holder !== myId)
    return `${task.holderName ?? task.holder} holds this task.`;
  if (task.routing === 'unrouted')
    return 'Nobody sees this task yet. Give it to a person, a role or a queue.';
  return null;
}
