import type { JsonObject } from '../../json';
import type { FlowNode } from '../../model/definition';
import { addToken, parentOf, remove } from '../activations';
import type { Run } from '../run';
import type { Activation } from '../state';

export function catchAtBoundary(
  run: Run,
  host: Activation,
  event: FlowNode & { interrupting: boolean },
  results: JsonObject,
): void {
  addToken(run, parentOf(run, host), event.id).results = results;
  if (event.interrupting) remove(run, host);
}
