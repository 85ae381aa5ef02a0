import type { Event, Thrown } from '../../model/definition';
import { maskName } from '../../model/mask-name';
import { parentOf } from '../core/activations';
import { unlessFault } from '../core/fault';
import { nodeOf, type Run } from '../core/run';
import type { Activation, Checkpoint } from '../core/state';
import { asText } from '../core/task-request';
import { valueAt } from '../core/values';

type EndEvent = Extract<Event, { thrown: Thrown }>;

const MAX_OUTCOME_LENGTH = 200;
const MAX_NOTE_LENGTH = 10_000;

/** Whether nothing of the instance comes after a scope. */
function isOutermost(run: Run, scope: Activation): boolean {
  const node = nodeOf(run, scope);
  if (!node) return true;
  const around = parentOf(run, scope);
  const hasTakenOver = node.kind === 'subProcess' && node.triggeredByEvent && around.interrupted;
  return !!hasTakenOver && around.role === 'process';
}

/** How the instance ends if it ends here (rule C9). A note that fails keeps nothing from ending. */
export function endingAt(run: Run, token: Activation, event: EndEvent): Checkpoint['ending'] {
  const { name, note, thrown } = event;
  const endsAll = thrown.kind === 'terminate' && thrown.reach === 'instance';
  if (!endsAll && !isOutermost(run, parentOf(run, token))) return undefined;
  const said = unlessFault(
    () => (note ? valueAt(run, token, note) : null),
    () => null,
  );
  return {
    outcome: name && asText(maskName(name).replace(/\s+/g, ' '), MAX_OUTCOME_LENGTH),
    note: asText(said, MAX_NOTE_LENGTH),
  };
}
