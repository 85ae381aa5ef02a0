import { triggersOf, type Scope, type Trigger } from '../../model/definition';
import { addToken, clear, subProcessesAround } from '../core/activations';
import { unlessFault } from '../core/fault';
import { forgetFinished } from '../core/finished';
import { hear } from '../core/listeners';
import { applyMappings } from '../core/mappings';
import { runBeside } from '../core/place';
import { nodeById, nodeOf, schedule, type Run } from '../core/run';
import type { Activation, InstanceStatus, Next } from '../core/state';
import { armTriggers } from '../core/triggers';
import { holdsAt } from '../core/values';
import { hasLocal, readLocals, readVariables, writeLocals } from '../core/variables';
import { eventSubProcessStarts } from './event-sub-process';
import { settleJoins } from './join';

/** The inside of a process or sub-process; null for any other activation. */
export function scopeOf(run: Run, activation: Activation): Scope | null {
  if (activation.role === 'process') return run.definition.root;
  const node = nodeOf(run, activation);
  const isInstance = activation.role === 'element' || activation.role === 'item';
  return isInstance && node?.kind === 'subProcess' ? node.scope : null;
}

/** `results` are what it was started with: variables, or the payload for its start event. */
export function startScope(run: Run, activation: Activation, scope: Scope): Next {
  const { startEvent, results = {} } = activation;
  const given = startEvent && !isPlainPayload(run, activation, startEvent) ? {} : results;
  const unset = scope.variables.filter(
    ({ target }) => !Object.hasOwn(given, target) && !hasLocal(activation, target),
  );
  const initial = applyMappings(run, unset, (names) => ({
    ...readVariables(run, activation, names),
    ...given,
  }));
  // A process has no `begin`: its listeners come here, and it may be here a second time after them.
  const isProcess = activation.role === 'process';
  if (!isProcess || activation.heard === undefined)
    writeLocals(run, activation, { ...initial, ...given });
  if (isProcess && scope.listeners) {
    activation.heard ??= 0;
    if (!hear(run, activation, 'start', 'execute')) return null;
  }

  for (const { id } of eventSubProcessStarts(run, scope)) armTriggers(run, activation, id);
  if (activation.boundFor) handOnMovedToken(run, activation, activation.boundFor);
  else if (startEvent)
    addToken(run, activation, startEvent).results = given === results ? {} : results;
  else {
    const tokens = entriesOf(run, activation, scope).map((id) => addToken(run, activation, id));
    for (const token of tokens.slice(1)) runBeside(token, tokens.slice(0, 1));
  }
  delete activation.startEvent;
  delete activation.results;
  activation.running = true;
  schedule(run, activation, 'settle');
  return null;
}

function handOnMovedToken(run: Run, scope: Activation, to: string): void {
  const way = [...subProcessesAround(run, to), to];
  const token = addToken(run, scope, way[way.indexOf(scope.elementId) + 1] ?? to);
  if (token.elementId !== to) token.boundFor = to;
  if (scope.sentBack) token.sentBack = scope.sentBack;
  delete scope.boundFor;
  delete scope.sentBack;
}

/** With no plain start event to take, the variables choose among the conditional ones. */
function entriesOf(run: Run, activation: Activation, { entries, startEvents }: Scope): string[] {
  const starts = startEvents.map((id) => nodeById(run, id));
  if (starts.some((start) => triggersOf(start).length === 0)) return entries;
  const holds = (trigger: Trigger): boolean =>
    trigger.kind === 'condition' &&
    unlessFault(
      () => holdsAt(run, activation, trigger.condition),
      () => false,
    );
  const chosen = starts.find((start) => triggersOf(start).some(holds));
  return chosen ? [chosen.id] : entries;
}

/** A payload that starts a process and is not mapped is set first, for event sub-processes to read. */
const isPlainPayload = (run: Run, activation: Activation, startEvent: string): boolean =>
  activation.role === 'process' && nodeById(run, startEvent).outputs.length === 0;

/** Lets joins fire, and tells whether the last token has gone. */
export function settleScope(run: Run, activation: Activation): boolean {
  settleJoins(run, activation);
  return activation.children.length === 0;
}

export function endProcess(run: Run): Next {
  const { process, callers } = run.checkpoint;
  if (callers) run.effects.sent.push({ kind: 'return', variables: readLocals(run, process) });
  stopProcess(run, 'completed');
  return null;
}

/** Leaves nothing but the variables of the process. */
export function stopProcess(run: Run, status: Exclude<InstanceStatus, 'active'>): void {
  const { process } = run.checkpoint;
  clear(run, process);
  delete process.running;
  forgetFinished(run);
  if (status === 'cancelled') delete run.checkpoint.ending;
  run.checkpoint.status = status;
}
