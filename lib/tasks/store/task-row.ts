import { snakeCase } from 'es-toolkit';
import { admittedPrincipals, offeredPrincipals } from '@/engine/tasks/principals';
import type { InCase } from '@/engine/tasks/reference';
import type { NewTask, Task } from '@/engine/tasks/task';
import { CASE_OF_TASK } from './call-tree';
import type { ShownFields } from './fields/stored-fields';

/** Display names and fields, read with the task so that no list needs a second query. */
export interface Names extends InCase {
  holderName: string | null;
  completedByName: string | null;
  coveringForName: string | null;
  queueName: string | null;
  shownFields: ShownFields | null;
}
export type StoredTask = Task & Names;

/** The SQL type of each field that no command of a task changes. */
const FIXED = {
  summary: 'text',
  createdAt: 'timestamptz',
  createdBy: 'text',
  processId: 'text',
  processName: 'text',
  callingProcesses: 'text[]',
  instanceId: 'int8',
  rootInstanceId: 'int8',
  elementId: 'text',
  waitKey: 'text',
  businessKey: 'text',
  askedFrom: 'int8',
  sharesData: 'bool',
  suspended: 'bool',
  escalateAt: 'timestamptz',
  escalateTo: 'text',
  eligibility: 'jsonb',
} as const;

export const CHANGING: Record<Exclude<keyof NewTask, keyof typeof FIXED>, string> = {
  status: 'task_status',
  name: 'text',
  filledName: 'text',
  description: 'text',
  priority: 'int4',
  dueAt: 'timestamptz',
  followUpAt: 'timestamptz',
  holderSnoozed: 'bool',
  closedAt: 'timestamptz',
  completedBy: 'text',
  holder: 'text',
  assignedBy: 'text',
  assignedAt: 'timestamptz',
  granted: 'bool',
  coveringFor: 'text',
  coveredGrant: 'bool',
  role: 'text',
  queue: 'text',
  queuedAt: 'timestamptz',
  locked: 'bool',
  escalatedAt: 'timestamptz',
};

export const WRITTEN = { ...FIXED, ...CHANGING, admitted: 'text[]', offeredTo: 'text[]' };

export const withPrincipals = (task: NewTask): Record<keyof typeof WRITTEN, unknown> => ({
  ...task,
  admitted: admittedPrincipals(task),
  offeredTo: offeredPrincipals(task),
});

export const NAME_COLUMNS = `
  (SELECT u.name FROM users u WHERE u.id = t.holder) AS "holderName",
  (SELECT u.name FROM users u WHERE u.id = t.completed_by) AS "completedByName",
  (SELECT u.name FROM users u WHERE u.id = t.covering_for) AS "coveringForName",
  (SELECT q.name FROM queues q WHERE q.id = t.queue) AS "queueName",
  shown_fields(t.process_id, t.fields) AS "shownFields",
  ${CASE_OF_TASK}`;

/** Selects a `StoredTask` from `tasks t`. */
export const TASK_COLUMNS = ['id', 'version', ...Object.keys({ ...FIXED, ...CHANGING })]
  .map((field) => `t.${snakeCase(field)} AS "${field}"`)
  .concat(NAME_COLUMNS)
  .join(', ');
