import type { Task } from '@/engine/tasks/task';

/** Where in its instance a process task waits; null for a standalone task. */
export function waitOf({
  instanceId,
  waitKey,
  elementId,
}: Task): { instanceId: string; waitKey: string; elementId: string } | null {
  return instanceId === null || waitKey === null || elementId === null
    ? null
    : { instanceId, waitKey, elementId };
}
