import { clamp, union } from 'es-toolkit';
import { isActingName } from '../../base/acting-person';
import { MAX_ID_LENGTH, normaliseId, splitIds } from '../../base/ids';
import type { Json } from '../../base/json';
import { resolveMoment } from '../../base/time/resolve-moment';
import { msg } from '../../base/message';
import { variablesReadBy, type Expression } from '../../expressions/core/expression';
import type { Slots, UserTask } from '../../model/definition';
import { maskName } from '../../model/mask-name';
import { hasCandidates } from '../../model/slots';
import { namesNobody } from '../../tasks/eligibility';
import { DEFAULT_PRIORITY, SLOTS, type Slot } from '../../tasks/task';
import type { Requests } from './effects';
import { Fault, unlessFault } from './fault';
import { MAX_NAME_LENGTH } from './limits';
import { placeOf } from './place';
import type { Run } from './run';
import { searchedData } from './shown-data';
import type { Activation, TaskSettings } from './state';
import { searchTextOf, storable, storableWording } from './text';
import { asInteger, quoted, valueAt } from './values';

type Request = Requests['task'];

export const MAX_SUMMARY_LENGTH = 500;

/** No queue has this id, so the task is offered to nobody until a manager routes it. */
const UNRESOLVED_QUEUE = '(unresolved)';

/** The settings of a task that declares nothing. */
export const plainSettings = (name: string): TaskSettings => ({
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
});

const valueOrNull = (run: Run, at: Activation, expression: Expression | null): Json =>
  expression &&
  unlessFault(
    () => valueAt(run, at, expression),
    () => null,
  );

/**
 * Evaluates each setting of a task once (rule E2). Only a computed priority or date that fails keeps
 * the task from being created: nothing else would show that its deadline was lost.
 */
export function declaredSettings(run: Run, at: Activation, task: UserTask): TaskSettings {
  const optional = (expression: Expression | null): Json => valueOrNull(run, at, expression);
  // Deployment has warned of a constant that can't be read, and of an expression not understood.
  const strict = <T>(expression: Expression | null, read: (value: Json) => T): T => {
    if (expression && 'reads' in expression) return read(valueAt(run, at, expression));
    return unlessFault(
      () => read(optional(expression)),
      () => read(null),
    );
  };
  const settings: TaskSettings = {
    ...plainSettings(maskName(task.name ?? task.id)),
    priority: strict(task.priority, asPriority),
    filledName: asText(optional(task.nameTemplate), MAX_SUMMARY_LENGTH),
    description: task.documentation,
    summary: asText(optional(task.summary), MAX_SUMMARY_LENGTH),
    dueAt: strict(task.dueAt, (value) => asMoment(run, value)),
    followUpAt: strict(task.followUpAt, (value) => asMoment(run, value)),
    queue: task.queue && asQueue(optional(task.queue)),
    escalateAfter: asText(optional(task.escalateAfter), MAX_NAME_LENGTH),
    escalateTo: asId(optional(task.escalateTo)),
  };
  fillSlots(run, at, task, task.slots, settings);
  return settings;
}

/** Rule C2. Undefined where it tells who acted, which only the step that made the task knew. */
export function currentSummary(
  run: Run,
  at: Activation,
  { summary }: UserTask,
): string | null | undefined {
  if (!summary || variablesReadBy(summary).some(isActingName)) return undefined;
  return asText(valueOrNull(run, at, summary), MAX_SUMMARY_LENGTH);
}

export function requestFor(
  run: Run,
  at: Activation,
  task: UserTask,
  settings: TaskSettings,
): Request {
  return {
    ...settled(run, at, task, settings),
    searchText: searchTextOf([settings.filledName, searchedData(run, at, task)]),
    place: placeOf(run, at),
  };
}

/** Rules V7 and V8. */
export function settled(
  run: Run,
  at: Activation,
  task: UserTask,
  given: TaskSettings,
): TaskSettings {
  const eligibility = { ...given.eligibility, failed: [...given.eligibility.failed] };
  const settings = { ...given, eligibility, failures: [...given.failures] };
  const { assignee } = eligibility;
  if (namesNobody(eligibility)) {
    if (task.fallback && settings.queue === null) fillSlots(run, at, task, task.fallback, settings);
  } else if (
    assignee &&
    task.assigneeHoldsFirst &&
    !namesNobody({ ...eligibility, assignee: null })
  ) {
    settings.firstHolder ??= assignee;
    if (assignee.length > 0)
      eligibility.candidateUsers = union(eligibility.candidateUsers ?? [], assignee);
    eligibility.assignee = null;
  }
  return settings;
}

/** A slot that fails is declared and empty (rule E4). */
export function failSlot({ eligibility, failures }: TaskSettings, slot: Slot, fault: Fault): void {
  eligibility[slot] = [];
  eligibility.failed = union(eligibility.failed, [slot]);
  failures.push({ slot, cause: storableWording(fault.wording) });
}

function fillSlots(
  run: Run,
  at: Activation,
  task: UserTask,
  slots: Slots,
  settings: TaskSettings,
): void {
  for (const slot of SLOTS) {
    const expressions = slots[slot];
    if (!expressions) continue;
    const isOptional = slot === 'assignee' && task.assigneeHoldsFirst && hasCandidates(slots);
    const read = (expression: Expression): string[] => {
      const value = valueAt(run, at, expression);
      return isOptional && value === null ? [] : textsOf(value, expression);
    };
    unlessFault(
      () => void (settings.eligibility[slot] = splitIds(expressions.flatMap(read))),
      (fault) => failSlot(settings, slot, fault),
    );
  }
}

export function textsOf(value: Json, expression: Expression): string[] {
  const given = Array.isArray(value) ? value : [value];
  const texts = given.map((one) => (Number.isSafeInteger(one) ? String(one) : one));
  if (!texts.every((text) => typeof text === 'string')) {
    const gave = value === null ? msg('nothing') : msg('neither text nor a list of texts');
    throw new Fault(
      msg('The expression {expression} gave {gave}.', { expression: quoted(expression), gave }),
      null,
      'expression_failed',
    );
  }
  if (splitIds(texts).some((id) => id !== storable(id, MAX_ID_LENGTH))) {
    throw new Fault(
      msg('The expression {expression} gave text that cannot be an id.', {
        expression: quoted(expression),
      }),
      null,
      'expression_failed',
    );
  }
  return texts;
}

const isBlank = (value: Json): boolean =>
  value === null || (typeof value === 'string' && !value.trim());

export function asMoment({ environment }: Run, value: Json): string | null {
  if (isBlank(value)) return null;
  const moment = resolveMoment(value, environment.now, environment.timeZone);
  if (moment.ok) return moment.value;
  throw new Fault(
    msg("The task's due or follow-up date is not a date. Correct it and retry."),
    moment.error,
  );
}

export function asText(value: Json, maxLength: number): string | null {
  if (typeof value === 'object') return null;
  return storable(String(value).trim(), maxLength) || null;
}

function asId(value: Json): string | null {
  const text = asText(value, MAX_NAME_LENGTH);
  return text && normaliseId(text);
}

const asQueue = (value: Json): string | null =>
  typeof value === 'object' ? UNRESOLVED_QUEUE : asId(value);

export function asPriority(value: Json): number {
  const whole = asInteger(typeof value === 'number' ? Math.round(value) : value);
  if (whole === null && !isBlank(value))
    throw new Fault(msg("The task's priority is not a number. Correct it and retry."));
  return clamp(whole ?? DEFAULT_PRIORITY, -(2 ** 31), 2 ** 31 - 1);
}
