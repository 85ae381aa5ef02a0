import { Problem } from '@/lib/platform/requests/problem';

/** Where in its instance a task waits. */
export interface TaskWait {
  instanceId: string;
  waitKey: string;
}

export const taskClosed = (): Problem =>
  new Problem('task_closed', 'The process has moved on, and this task is closed.');
