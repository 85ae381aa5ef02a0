import type { Activity, FlowNode } from '../../model/definition';
import { parentOf } from '../activations';
import type { Next } from '../lifecycle';
import { boundAt } from '../look-up';
import { applyMappings, readerAt } from '../mappings';
import { placeOf } from '../place';
import { catchesAround } from '../raise';
import type { Run } from '../run';
import type { Activation } from '../state';
import { asName, nameAt, valueAt } from '../values';
import { namesInScope, readVariables } from '../variables';
import { openWait } from '../waits';

type CallActivity = Extract<Activity, { kind: 'callActivity' }>;

export function startCall(run: Run, activation: Activation, call: CallActivity): Next {
  const { all, mappings } = call.toCalled;
  const request = {
    processId: nameAt(run, activation, call.processId, 'called process'),
    binding: boundAt(run, activation, call.binding),
    businessKey: businessKeyFor(run, activation, call),
    variables: {
      ...(all && readVariables(run, activation, namesInScope(run, activation))),
      ...applyMappings(run, mappings, readerAt(run, activation)),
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

/** Turns the variables of the called instance into the results of the call. */
export function receiveFromCalled(run: Run, activation: Activation, node: FlowNode): Next {
  const returned = activation.results ?? {};
  if (node.kind === 'callActivity') {
    const { all, mappings } = node.fromCalled;
    const existing = readerAt(run, parentOf(run, activation));
    const mapped = applyMappings(run, mappings, () => returned, existing);
    activation.results = { ...(all && returned), ...mapped };
  }
  return 'finish';
}
