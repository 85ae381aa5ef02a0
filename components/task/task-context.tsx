import type { ReactNode } from 'react';
import type { OpenedTask } from '@/lib/tasks/schemas';
import { Tabs } from '../ui/tabs';
import { TaskHistory } from './task-history';

/** What surrounds a task. */
export function TaskContext({ task }: { task: OpenedTask }): ReactNode {
  return (
    <Tabs
      label="About this task"
      tabs={[{ value: 'history', label: 'History', content: <TaskHistory taskId={task.id} /> }]}
    />
  );
}
