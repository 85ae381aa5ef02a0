// What signing in needs to know of people and groups that SCIM provisions.
import { query, queryAny } from '@/lib/platform/db/query';
import { USER_COLUMNS } from './actor';

/** Whether `users u` has rights of its own, beyond what its groups give. */
const HAS_RIGHTS = `(u.access <> 'worker' OR EXISTS (SELECT FROM teams WHERE u.id = ANY (lead_users)))`;

/**
 * Unlinked people whose user name is $1, or whose external id is among $2. Whoever provisions can
 * change both, so somebody with rights is found only by the name that is their id, and an admin or
 * somebody with a password is not found at all.
 */
export const FIND_PROVISIONED = `
  SELECT ${USER_COLUMNS}, u.scim_name AS "userName",
    (u.scim_profile->>'externalId' = ANY ($2) AND NOT ${HAS_RIGHTS}) IS TRUE AS "byExternalId"
  FROM users u
  WHERE u.scim_name IS NOT NULL AND u.oidc_subject IS NULL AND u.password_hash IS NULL AND u.access <> 'admin'
    AND (coalesce(u.scim_name, u.id) = $1 AND (u.id = $1 OR NOT ${HAS_RIGHTS})
      OR u.scim_profile->>'externalId' = ANY ($2) AND NOT ${HAS_RIGHTS})
  ORDER BY "byExternalId" DESC, u.active DESC, u.id LIMIT 1`;

/** Whether provisioning has pointed an account that is worth taking at another address. */
export function isReaddressed(id: string): Promise<boolean> {
  return queryAny(
    `SELECT FROM users u WHERE u.id = $1 AND u.email_provisioned
       AND (u.password_hash IS NOT NULL OR ${HAS_RIGHTS})`,
    [id],
  );
}

/** Undefined for somebody who is not provisioned. */
export async function findProvisioning(id: string): Promise<{ setsManager: boolean } | undefined> {
  const [row] = await query<{ setsManager: boolean }>(
    `SELECT scim_profile->>'manager' IS NOT NULL AS "setsManager" FROM users WHERE id = $1 AND scim_name IS NOT NULL`,
    [id],
  );
  return row;
}

/** The provisioned groups that these stand for. A claim may give today's name, the id or the external id. */
export async function findProvisionedGroups(
  names: string[],
): Promise<{ name: string; id: string }[]> {
  return query(
    `SELECT given.name, g.id FROM unnest($1::text[]) given (name), LATERAL (
       SELECT id, provisioned FROM groups
       WHERE id = given.name OR provisioned AND (lower(name) = given.name OR external_id = given.name)
       ORDER BY provisioned AND lower(name) = given.name DESC, id = given.name DESC LIMIT 1
     ) g WHERE g.provisioned`,
    [names],
  );
}

export async function keepProvisioned(groupIds: string[]): Promise<string[]> {
  const rows = await query<{ id: string }>(
    'SELECT id FROM groups WHERE id = ANY ($1) AND provisioned',
    [groupIds],
  );
  return rows.map(({ id }) => id);
}

/** Otherwise "forgotten password" or a first single sign-on would lead into anybody's account. */
export async function markNewAddress(id: string, former: string | null): Promise<void> {
  await query(
    'UPDATE users SET email_provisioned = true WHERE id = $1 AND lower(email) IS DISTINCT FROM lower($2)',
    [id, former],
  );
}
