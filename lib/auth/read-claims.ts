import { get } from 'es-toolkit/compat';
import type { Access } from '@/engine/actor';
import { normaliseId, splitIds } from '@/engine/ids';
import { email, groupSpelling, MAX_GROUPS, userId } from '@/lib/directory/schemas';
import { label } from '@/lib/http/fields';
import { settings } from '@/lib/settings/settings';

export type Claims = Record<string, unknown>;

/** What an identity provider says of somebody. What is undefined is managed in Baton. */
export interface Identity {
  issuer: string;
  subject: string;
  /** The id that a new account would get. */
  id?: string;
  name?: string;
  email?: string;
  isEmailVerified: boolean;
  groups?: string[];
  access?: Access;
}

/** A claim's name may be a path, such as `realm_access.roles`, or hold dots itself, as a URL does. */
function valuesOf(claims: Claims, name: string): string[] {
  return [get(claims, name)].flat().filter((value) => typeof value === 'string');
}

function accessFrom(values: string[]): Access {
  const { OIDC_ADMIN_VALUES, OIDC_MANAGER_VALUES } = settings();
  const held = new Set(values.map(normaliseId));
  const holdsAny = (list: string): boolean => splitIds([list]).some((value) => held.has(value));
  if (holdsAny(OIDC_ADMIN_VALUES)) return 'admin';
  return holdsAny(OIDC_MANAGER_VALUES) ? 'manager' : 'worker';
}

export function readClaims(claims: Claims): Identity {
  const { OIDC_ID_CLAIM, OIDC_GROUPS_CLAIM, OIDC_ACCESS_CLAIM } = settings();
  // Some providers send the flag as text, and some never send it.
  const verified = String(claims.email_verified);
  const address = verified === 'false' ? undefined : email.safeParse(claims.email).data;
  const [id = address] = valuesOf({ ...claims, email: address }, OIDC_ID_CLAIM);
  const groups = OIDC_GROUPS_CLAIM ? valuesOf(claims, OIDC_GROUPS_CLAIM) : undefined;
  return {
    issuer: String(claims.iss),
    subject: String(claims.sub),
    id: userId.safeParse(id).data,
    name: label.safeParse(claims.name).data,
    email: address,
    isEmailVerified: verified === 'true',
    groups: groups
      ?.flatMap((group) => groupSpelling.safeParse(group).data ?? [])
      .slice(0, MAX_GROUPS),
    access: OIDC_ACCESS_CLAIM ? accessFrom(valuesOf(claims, OIDC_ACCESS_CLAIM)) : undefined,
  };
}
