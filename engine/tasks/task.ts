export const SLOTS = [
  'assignee',
  'candidateUsers',
  'candidateGroups',
  'candidates',
  'excludedUsers',
] as const;
export type Slot = (typeof SLOTS)[number];

/** Who the model allows, frozen at creation. A null slot is undeclared (rule E1). */
export type Eligibility = Record<Slot, string[] | null> & {
  /** Slots whose expression failed. They are declared and empty (rule E4). */
  failed: Slot[];
};

export const TASK_STATUSES = ['open', 'completed', 'cancelled'] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

export const DEFAULT_PRIORITY = 50;
export const MAX_PRIORITY = 2 ** 31 - 1;

/** A task before it is stored. Times are ISO 8601 in UTC. */
export interface NewTask {
  status: TaskStatus;
  /** It has `…` for each expression. `filledName` has the values, and so is data (rule V12). */
  name: string;
  filledName: string | null;
  description: string | null;
  summary: string | null;
  priority: number;
  dueAt: string | null;
  followUpAt: string | null;
  /** Whether `followUpAt` is the holder's own snooze, which ends when they lose the task. */
  holderSnoozed: boolean;
  createdAt: string;
  /** Set for a standalone task only. */
  createdBy: string | null;
  closedAt: string | null;
  completedBy: string | null;

  processId: string | null;
  processName: string | null;
  /** The processes of the instances above its own. Their teams share it. */
  callingProcesses: string[];
  instanceId: string | null;
  rootInstanceId: string | null;
  elementId: string | null;
  waitKey: string | null;
  businessKey: string | null;
  /** Of a question to a colleague: the asker's task, and whether its data is shown with it. */
  askedFrom: string | null;
  sharesData: boolean;

  holder: string | null;
  assignedBy: string | null;
  assignedAt: string | null;
  /** Whether the holder has it by an override (rule O6). */
  granted: boolean;
  /** The absent person whom the holder stands in for, and whether they had it by an override. */
  coveringFor: string | null;
  coveredGrant: boolean;
  role: string | null;
  queue: string | null;
  queuedAt: string | null;
  locked: boolean;
  /** It is locked because its case is suspended (rule M4). */
  suspended: boolean;

  escalateAt: string | null;
  escalateTo: string | null;
  escalatedAt: string | null;
  eligibility: Eligibility;
}

export interface Task extends NewTask {
  id: string;
  version: number;
}

export const isStandalone = (task: Pick<Task, 'instanceId'>): boolean => task.instanceId === null;
