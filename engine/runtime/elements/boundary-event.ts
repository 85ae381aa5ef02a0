import type { JsonObject } from '../../base/json';
import type { FlowNode } from '../../model/definition';
import { addToken, parentOf, remove } from '../core/activations';
import { comeAfter, runBeside } from '../core/place';
import type { Run } from '../core/run';
import type { Activation } from '../core/state';

export function catchAtBoundary(
  run: Run,
  host: Activation,
  event: FlowNode & { interrupting: boolean },
  results: JsonObject,
): void {
  const token = addToken(run, parentOf(run, host), event.id);
  token.results = results;
  (event.interrupting ? comeAfter : runBeside)(token, [host]);
  if (event.interrupting) remove(run, host);
}
