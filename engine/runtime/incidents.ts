import { partition, union } from 'es-toolkit';
import type { JsonObject } from '../base/json';
import { parentOf, type Waiting } from './core/activations';
import { unlessFault } from './core/fault';
import { bindInputs } from './core/mappings';
import { nodeOf, schedule, type Run } from './core/run';
import type { Activation, Phase } from './core/state';
import { armTrigger } from './core/triggers';
import { hasLocal, homeOf, writeVariables } from './core/variables';
import { closeWait, openIncident } from './core/waits';

export function retry(run: Run, { owner, wait }: Waiting): void {
  if (wait.kind !== 'incident') return;
  closeWait(run, owner, wait);
  run.environment = { ...run.environment, person: wait.person };
  const phase = wait.retry;
  if (typeof phase === 'object') return armTrigger(run, owner, wait.elementId, phase.trigger);
  unlessFault(
    () => {
      if (phase === 'execute' || phase === 'begin') remapInputs(run, owner);
      schedule(run, owner, phase);
    },
    (fault) => openIncident(run, owner, fault, phase),
  );
}

/** The corrected variables may reach the element only through its input mappings. */
function remapInputs(run: Run, activation: Activation): void {
  const node = nodeOf(run, activation);
  if (node && activation.role !== 'loop') bindInputs(run, activation, node);
}

const failedIn = ({ wait }: Waiting, phase: Phase): boolean =>
  wait.kind === 'incident' && wait.retry === phase;

/** Where the failed step reads its variables. The conditions of flows see none of the element's own. */
export function scopeOfIncident(run: Run, incident: Waiting): Activation {
  const { owner } = incident;
  return failedIn(incident, 'leave') && owner.role !== 'item' ? parentOf(run, owner) : owner;
}

/** Sets each variable where the failed step will read it: among its results, else in scope. */
export function correct(run: Run, incident: Waiting, variables: JsonObject): void {
  const at = scopeOfIncident(run, incident);
  const [results, others] = partition(
    Object.entries(variables),
    ([name]) => failedIn(incident, 'receive') || Object.hasOwn(at.results ?? {}, name),
  );
  if (at.results) at.results = { ...at.results, ...Object.fromEntries(results) };
  const locals = others.map(([name]) => name).filter((name) => hasLocal(at, name));
  at.corrected = union(at.corrected ?? [], locals);
  writeVariables(run, Object.fromEntries(others), (name) => homeOf(run, at, name));
}
