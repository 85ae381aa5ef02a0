import { clamp, union } from 'es-toolkit';
import { MAX_ID_LENGTH, normaliseId, splitIds } from '../../base/ids';
import type { Json } from '../../base/json';
import { resolveMoment } from '../../base/time/resolve-moment';
import type { Expression } from '../../expressions/core/expression';
import type { Slots, UserTask } from '../../model/definition';
import { maskName } from '../../model/mask-name';
import { hasCandidates } from '../../model/slots';
import { namesNobody } from '../../tasks/eligibility';
import { SLOTS } from '../../tasks/task';
import type { Requests } from './effects';
import { Fault, unlessFault } from './fault';
import { MAX_NAME_LENGTH } from './limits';
import { placeOf } from './place';
import type { Run } from './run';
import { shownData } from './shown-data';
import type { Activation } from './state';
import { searchTextOf, storable } from './text';
import { asInteger, quoted, valueAt } from './values';

type Request = Requests['task'];

const DEFAULT_PRIORITY = 50;
const MAX_SUMMARY_LENGTH = 500;

/** No queue has this id, so the task is offered to nobody until a manager routes it. */
const UNRESOLVED_QUEUE = '(unresolved)';

/** A request that declares nothing. */
export const plainRequest = (run: Run, at: Activation, name: string): Request => ({
  name,
  filledName: null,
  description: null,
  summary: null,
  eligibility: {
    assignee: null,
    candidateUsers: null,
    candidateGroups: null,
    candidates: null,
    excludedUsers: null,
    failed: [],
  },
  failures: [],
  priority: DEFAULT_PRIORITY,
  dueAt: null,
  followUpAt: null,
  queue: null,
  escalateAfter: null,
  escalateTo: null,
  searchText: '',
  place: placeOf(run, at),
});

/** Evaluates each setting of a task once (rule E2). No failure keeps the task from being created. */
export function requestFor(run: Run, at: Activation, task: UserTask): Request {
  const optional = (expression: Expression | null): Json =>
    expression &&
    unlessFault(
      () => valueAt(run, at, expression),
      () => null,
    );
  const moment = (expression: Expression | null): string | null => {
    const value = optional(expression);
    const result =
      value === null ? null : resolveMoment(value, run.environment.now, run.environment.timeZone);
    return result?.ok ? result.value : null;
  };
  const priority = optional(task.priority);
  const filledName = asText(optional(task.nameTemplate), MAX_SUMMARY_LENGTH);
  const request: Request = {
    ...plainRequest(run, at, maskName(task.name ?? task.id)),
    filledName,
    description: task.documentation,
    summary: asText(optional(task.summary), MAX_SUMMARY_LENGTH),
    priority: asPriority(priority),
    dueAt: moment(task.dueAt),
    followUpAt: moment(task.followUpAt),
    queue: task.queue && asQueue(optional(task.queue)),
    escalateAfter: asText(optional(task.escalateAfter), MAX_NAME_LENGTH),
    escalateTo: asId(optional(task.escalateTo)),
    searchText: searchTextOf([filledName, shownData(run, at, task)]),
  };
  fillSlots(run, at, task, task.slots, request);
  settleEligibility(run, at, task, request);
  return request;
}

/** Rules V7 and V8. */
function settleEligibility(run: Run, at: Activation, task: UserTask, request: Request): void {
  const { eligibility } = request;
  if (namesNobody(eligibility)) {
    if (task.fallback && request.queue === null) fillSlots(run, at, task, task.fallback, request);
  } else if (eligibility.assignee && task.assigneeHoldsFirst) {
    if (namesNobody({ ...eligibility, assignee: null })) return;
    request.firstHolder = eligibility.assignee;
    if (eligibility.assignee.length > 0) {
      eligibility.candidateUsers = union(eligibility.candidateUsers ?? [], eligibility.assignee);
    }
    eligibility.assignee = null;
  }
}

/** A slot that fails is declared and empty (rule E4). */
function fillSlots(run: Run, at: Activation, task: UserTask, slots: Slots, request: Request): void {
  for (const slot of SLOTS) {
    const expressions = slots[slot];
    if (!expressions) continue;
    const isOptional = slot === 'assignee' && task.assigneeHoldsFirst && hasCandidates(slots);
    const read = (expression: Expression): string[] => {
      const value = valueAt(run, at, expression);
      return isOptional && value === null ? [] : textsOf(value, expression);
    };
    request.eligibility[slot] = unlessFault(
      () => splitIds(expressions.flatMap(read)),
      (fault) => {
        request.eligibility.failed.push(slot);
        request.failures.push({ slot, cause: fault.message });
        return [];
      },
    );
  }
}

function textsOf(value: Json, expression: Expression): string[] {
  const given = Array.isArray(value) ? value : [value];
  const texts = given.map((one) => (Number.isSafeInteger(one) ? String(one) : one));
  if (!texts.every((text) => typeof text === 'string')) {
    const gave = value === null ? 'nothing' : 'neither text nor a list of texts';
    throw new Fault(`The expression ${quoted(expression)} gave ${gave}.`);
  }
  if (splitIds(texts).some((id) => id !== storable(id, MAX_ID_LENGTH))) {
    throw new Fault(`The expression ${quoted(expression)} gave text that cannot be an id.`);
  }
  return texts;
}

function asText(value: Json, maxLength: number): string | null {
  if (typeof value === 'object') return null;
  return storable(String(value).trim(), maxLength) || null;
}

function asId(value: Json): string | null {
  const text = asText(value, MAX_NAME_LENGTH);
  return text && normaliseId(text);
}

const asQueue = (value: Json): string | null =>
  typeof value === 'object' ? UNRESOLVED_QUEUE : asId(value);

function asPriority(value: Json): number {
  const whole = asInteger(typeof value === 'number' ? Math.round(value) : value);
  return clamp(whole ?? DEFAULT_PRIORITY, -(2 ** 31), 2 ** 31 - 1);
}
