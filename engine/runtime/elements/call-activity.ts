import type { JsonObject } from '../../base/json';
import type { Activity, FlowNode, Transfer } from '../../model/definition';
import { parentOf } from '../core/activations';
import { applyMappings, readerAt } from '../core/mappings';
import { placeOf } from '../core/place';
import { nodeOf, type Run } from '../core/run';
import type { Activation, Next } from '../core/state';
import { asName, boundAt, nameAt, valueAt } from '../core/values';
import { homeOf, namesInScope, readLocals, readVariables, writeLocals, writeVariables } from '../core/variables';
import { openWait } from '../core/waits';
import { catchesAround } from './raise';

type CallActivity = Extract<Activity, { kind: 'callActivity' }>;

export function startCall(run: Run, activation: Activation, call: CallActivity): Next {
  const { all, mappings, local } = call.toCalled;
  const request = {
    processId: nameAt(run, activation, call.processId, 'called process'),
    binding: boundAt(run, activation, call.binding),
    businessKey: businessKeyFor(run, activation, call),
    variables: {
      ...(all && readVariables(run, activation, namesInScope(run, activation))),
      ...applyMappings(run, mappings, readerAt(run, activation)),
      ...(local && transferred(run, activation, local, readLocals(run, activation))),
    },
    callers: catchesAround(run, activation),
    place: placeOf(run, activation),
  };
  openWait(run, activation, { kind: 'call', elementId: call.id }, request);
  return null;
}

function businessKeyFor(run: Run, at: Activation, { businessKey }: CallActivity): string | null {
  const value = businessKey && valueAt(run, at, businessKey);
  if (!businessKey || value === null || value === '') return run.checkpoint.businessKey;
  return asName(value, businessKey, 'business key');
}

function transferred(run: Run, at: Activation, transfer: Transfer, from: JsonObject): JsonObject {
  const existing = readerAt(run, parentOf(run, at));
  return {
    ...(transfer.all && from),
    ...applyMappings(run, transfer.mappings, () => from, existing),
  };
}

/** Keeps what is local to the call, and gives the rest. */
function receive(run: Run, at: Activation, transfer: Transfer, returned: JsonObject): JsonObject {
  if (transfer.local) writeLocals(run, at, transferred(run, at, transfer.local, returned));
  return transferred(run, at, transfer, returned);
}

/** Turns the variables of the called instance into the results of the call. */
export function receiveFromCalled(run: Run, activation: Activation, node: FlowNode): Next {
  if (node.kind === 'callActivity')
    activation.results = receive(run, activation, node.fromCalled, activation.results ?? {});
  return 'finish';
}

/** Takes the outputs of a called instance that throws, in the dialects that hand them back. */
export function receiveWithRaised(run: Run, activation: Activation, returned: JsonObject): void {
  const node = nodeOf(run, activation);
  if (node?.kind !== 'callActivity' || !node.fromCalled.whenRaised) return;
  const received = receive(run, activation, node.fromCalled, returned);
  writeVariables(run, received, (name) => homeOf(run, parentOf(run, activation), name));
}
