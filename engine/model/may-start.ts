import { groupsOf, type Actor } from '../base/actor';
import type { Definition } from './definition';

/** A process's starter restriction binds people. A service passes it. */
export function mayStart(
  starters: Definition['starters'],
  actor: Pick<Actor, 'id' | 'kind' | 'access' | 'groups'>,
): boolean {
  if (starters === null || actor.kind === 'service') return true;
  return (
    starters.users.includes(actor.id) ||
    groupsOf(actor).some((group) => starters.groups.includes(group))
  );
}

/** Whether a plain start passes no event: a message, say, that should have come first (rule V9). */
export const hasPlainStart = ({ root, nodes }: Definition): boolean =>
  root.entries.every((id) => {
    const node = nodes[id];
    return node?.kind !== 'startEvent' || node.triggers.length === 0;
  });
