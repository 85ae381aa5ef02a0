import { difference, union, without } from 'es-toolkit';
import { splitIds } from '../../base/ids';
import type { Json, JsonObject } from '../../base/json';
import { EXECUTION, type Expression } from '../../expressions/core/expression';
import { TASK_PROPERTIES, type Acted } from '../../expressions/simple/actions';
import type { UserTask } from '../../model/definition';
import { namesReadOnLeaving } from '../../model/variables';
import { soleAssignee } from '../../tasks/create';
import { namesNobody } from '../../tasks/eligibility';
import type { Slot } from '../../tasks/task';
import type { ListenerResult } from './commands';
import { executionValues } from './execution';
import type { Run } from './run';
import type { Activation, TaskRecord } from './state';
import {
  asMoment,
  asPriority,
  asText,
  declaredSettings,
  MAX_SUMMARY_LENGTH,
  textsOf,
} from './task-request';

// What listeners and output mappings see of a user task, and how listeners change it (rule V6).

/** The name under which expressions read it. */
export const TASK = 'task';

export const isLookedAt = (task: UserTask): boolean =>
  !!task.listeners || namesReadOnLeaving(task).includes(TASK);

export function recordOf(run: Run, at: Activation, task: UserTask): TaskRecord {
  return (at.task ??= {
    settings: declaredSettings(run, at, task),
    createdAt: run.environment.now,
  });
}

const assigneeOf = ({ assignee, settings }: TaskRecord): string | null =>
  assignee === undefined ? soleAssignee(settings) : assignee;

export function taskValue(run: Run, at: Activation, eventName: string | null): JsonObject {
  if (!at.task) return {};
  const { settings, id, name, description, createdAt } = at.task;
  const ofExecution = (property: string): Json =>
    Object.values(executionValues(run, at, [EXECUTION + property]))[0] ?? null;
  return {
    [TASK]: {
      id: id ?? null,
      assignee: assigneeOf(at.task),
      name: name ?? settings.filledName ?? settings.name,
      description: description ?? settings.description,
      priority: settings.priority,
      dueDate: settings.dueAt,
      followUpDate: settings.followUpAt,
      createTime: createdAt,
      taskDefinitionKey: at.elementId,
      eventName,
      executionId: ofExecution('id'),
      processInstanceId: ofExecution('processInstanceId'),
      processDefinitionId: ofExecution('processDefinitionId'),
    } satisfies Record<(typeof TASK_PROPERTIES)[number], Json>,
  };
}

/** The task, as Zeebe hands it to the job of a task listener. */
export function taskHeaders(record: TaskRecord): Record<string, string> {
  const { eligibility, dueAt, followUpAt, priority } = record.settings;
  const listed = (ids: string[] | null): string | null =>
    ids?.length ? JSON.stringify(ids) : null;
  const values = {
    assignee: assigneeOf(record),
    candidateUsers: listed(eligibility.candidateUsers),
    candidateGroups: listed(eligibility.candidateGroups),
    dueDate: dueAt,
    followUpDate: followUpAt,
    priority: String(priority),
  };
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) =>
      value ? [[`io.camunda.zeebe:${name}`, value]] : [],
    ),
  );
}

export function slotSetBy(action: string): Slot | null {
  if (action === 'setAssignee') return 'assignee';
  if (!action.includes('Candidate')) return null;
  return action.includes('Group') ? 'candidateGroups' : 'candidateUsers';
}

function fill({ settings }: TaskRecord, slot: Slot, ids: string[] | null): void {
  settings.eligibility[slot] = ids;
  settings.eligibility.failed = without(settings.eligibility.failed, slot);
  settings.failures = settings.failures.filter((failure) => failure.slot !== slot);
}

/** Carries out one call of an evaluated listener. */
export function applyTaskAction(
  run: Run,
  record: TaskRecord,
  { name, values: [value = null] }: Acted['calls'][number],
  expression: Expression,
): void {
  const { settings } = record;
  const slot = slotSetBy(name);
  if (slot) {
    const ids = value === null ? [] : splitIds(textsOf(value, expression));
    const before = settings.eligibility[slot];
    if (slot === 'assignee') fill(record, slot, ids);
    else if (name.startsWith('add')) settings.eligibility[slot] = union(before ?? [], ids);
    else settings.eligibility[slot] = before && difference(before, ids);
  } else if (name === 'setPriority') settings.priority = asPriority(value);
  else if (name === 'setDueDate') settings.dueAt = asMoment(run, value);
  else if (name === 'setFollowUpDate') settings.followUpAt = asMoment(run, value);
  else if (name === 'setDescription') record.description = asText(value, Infinity) ?? undefined;
  else if (name === 'setName') {
    settings.filledName = asText(value, MAX_SUMMARY_LENGTH);
    record.name = settings.filledName ?? undefined;
  }
}

export function applyCorrections(
  run: Run,
  record: TaskRecord,
  { corrections }: ListenerResult,
): void {
  const { assignee, candidateUsers, candidateGroups, dueDate, followUpDate, priority } =
    corrections ?? {};
  const { settings } = record;
  if (candidateUsers) fill(record, 'candidateUsers', splitIds(candidateUsers));
  if (candidateGroups) fill(record, 'candidateGroups', splitIds(candidateGroups));
  if (assignee != null) setAssignee(record, assignee);
  if (dueDate != null) settings.dueAt = asMoment(run, dueDate);
  if (followUpDate != null) settings.followUpAt = asMoment(run, followUpDate);
  if (priority != null) settings.priority = priority;
}

/** A blank assignee leaves the task to its candidates, and with none to nobody. */
export function setAssignee(record: TaskRecord, assignee: string): void {
  const ids = splitIds([assignee]);
  const hasCandidates = !namesNobody({ ...record.settings.eligibility, assignee: null });
  fill(record, 'assignee', ids.length === 0 && hasCandidates ? null : ids);
  delete record.settings.firstHolder;
  delete record.assignee;
}

/** Sets the task up to come back after a worker's denial, held by `holder` or by nobody. */
export function giveBack(record: TaskRecord, holder: string | null): void {
  const { settings } = record;
  const { eligibility } = settings;
  settings.firstHolder = holder === null ? [] : [holder];
  // The holder may have been granted the task that they completed.
  const slot = eligibility.assignee ? 'assignee' : 'candidateUsers';
  if (!namesNobody(eligibility))
    eligibility[slot] = union(eligibility[slot] ?? [], settings.firstHolder);
  record.assignee = holder;
}
