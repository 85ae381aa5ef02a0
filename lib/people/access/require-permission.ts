import type { Actor } from '@/engine/base/actor';
import { can, PERMISSIONS, type Permission } from '@/engine/base/scope';
import { Problem } from '@/lib/platform/requests/problem';

/** A lead outside their team's work gets the very words that a worker does, which tell nothing. */
export function denial(actor: Actor, permission: Permission): Problem {
  const who = actor.token?.scopes ? 'This token’s scopes do not let you' : 'You may not';
  return new Problem('forbidden', `${who} ${PERMISSIONS[permission]} here. Ask an admin.`);
}

export function requirePermission(actor: Actor, permission: Permission): void {
  if (!can(actor, permission)) throw denial(actor, permission);
}
