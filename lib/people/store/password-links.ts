import { clock } from '@/lib/platform/basics/clock';
import { query, queryAny } from '@/lib/platform/db/query';

/** Whether `users u` may be given a password. One who has only single sign-on is meant to keep to it. */
export const TAKES_LINK = `(u.kind = 'person' AND u.active AND NOT u.demo
  AND (u.password_hash IS NOT NULL OR u.oidc_subject IS NULL))`;

/** Whether `users u` has no way in yet. */
export const IS_INVITABLE = `(${TAKES_LINK} AND u.password_hash IS NULL)`;

const HAS_ADDRESS = '(u.email IS NOT NULL AND NOT u.email_unverified)';
const IS_MAILABLE = `(${TAKES_LINK} AND ${HAS_ADDRESS} AND NOT u.email_provisioned)`;

export const WITH_LINKS = 'users u LEFT JOIN password_links l ON l.user_id = u.id';

/** How things stand for a row of `WITH_LINKS`, at the moment that `now` names. */
export const statusSql = (now: string): string => `CASE
  WHEN l.user_id IS NULL THEN CASE WHEN ${HAS_ADDRESS} THEN 'uninvited' ELSE 'no_address' END
  WHEN l.last_error IS NOT NULL THEN 'failed'
  WHEN l.status <> 'waiting' AND l.expires_at <= ${now} THEN 'expired' ELSE l.status END`;

export const linkColumns = (
  now: string,
): string => `u.id, u.name, u.email, ${statusSql(now)} AS status,
  CASE WHEN l.status <> 'waiting' THEN l.expires_at END AS "expiresAt", l.last_error AS "lastError",
  l.last_error IS NOT NULL AND l.run_at IS NOT NULL AS "willRetry"`;

const RENEWING = `ON CONFLICT (user_id) DO UPDATE SET
  (status, hash, expires_at, language, asked_at, attempts, last_error, run_at) = (excluded.status,
    excluded.hash, excluded.expires_at, excluded.language, excluded.asked_at, 0, NULL, excluded.run_at)`;

/** An admin's link ends all older ones. */
const REPLACING = `${RENEWING}, copied_by = excluded.copied_by, kept_hash = NULL, kept_expires_at = NULL`;

const IS_KEPT = 'old.kept_hash IS NOT NULL AND old.kept_expires_at > excluded.asked_at';

/** The oldest link that is still live stays, however often a stranger asks for another. */
const KEEPING = `${RENEWING},
  kept_hash = CASE WHEN ${IS_KEPT} THEN old.kept_hash ELSE old.hash END,
  kept_expires_at = CASE WHEN ${IS_KEPT} THEN old.kept_expires_at ELSE old.expires_at END,
  copied_by = CASE WHEN ${IS_KEPT} OR old.status = 'copied' THEN old.copied_by END`;

const INSERT_MAIL =
  'INSERT INTO password_links AS old (user_id, status, language, asked_at, run_at)';

/** Somebody is waiting for a single mail, so it goes ahead of thousands of invitations. */
const FIRST_IN_LINE = new Date(0);

export const hasMailServer = (): Promise<boolean> =>
  queryAny("SELECT FROM distributors WHERE kind = 'email'");

/** An admin is told that invitations wait for a paused server, but a stranger would wait in vain. */
export const canMailNow = (): Promise<boolean> =>
  queryAny("SELECT FROM distributors WHERE kind = 'email' AND active");

/** An admin's choice, which vouches for the addresses too. Gives the ids of those who get a mail. */
export async function queueLinks(ids: string[], language: string): Promise<string[]> {
  await query(
    'UPDATE users SET email_provisioned = false WHERE id = ANY ($1) AND email_provisioned',
    [ids],
  );
  const rows = await query<{ id: string }>(
    `${INSERT_MAIL} SELECT id, 'waiting', $2, $3, $4 FROM users u WHERE id = ANY ($1) AND ${IS_MAILABLE}
     ${REPLACING} RETURNING user_id AS id`,
    [ids, language, clock.now(), ids.length === 1 ? FIRST_IN_LINE : clock.now()],
  );
  return rows.map(({ id }) => id);
}

/** Anybody's request: for those who have a password or an invitation, and not twice in a minute. */
export function queueOwnLink(id: string, language: string): Promise<boolean> {
  return queryAny(
    `${INSERT_MAIL} SELECT id, 'waiting', $2, $3, $4 FROM ${WITH_LINKS}
     WHERE id = $1 AND ${IS_MAILABLE} AND (u.password_hash IS NOT NULL OR l.user_id IS NOT NULL)
     ${KEEPING} WHERE old.asked_at <= excluded.asked_at - interval '1 minute' RETURNING 1`,
    [id, language, clock.now(), FIRST_IN_LINE],
  );
}

export const SAVE_COPIED_LINK = `
  INSERT INTO password_links (user_id, status, hash, expires_at, copied_by, asked_at)
  VALUES ($1, 'copied', $2, $3, $4, $5) ${REPLACING}`;

export const FIND_BY_LINK = `
  SELECT u.id, u.name, u.password_hash IS NULL AS "isInvitation"
  FROM ${WITH_LINKS}
  WHERE (l.hash = $1 AND l.expires_at > $2 OR l.kept_hash = $1 AND l.kept_expires_at > $2) AND ${TAKES_LINK}
    AND (l.copied_by IS NULL OR l.hash = $1 AND l.status <> 'copied'
    OR EXISTS (SELECT FROM users admin WHERE admin.id = l.copied_by AND admin.active AND admin.access = 'admin'))`;

/** Gives each leased row one of the hashes in $2, and answers with which. */
export const LEASE_LINKS = `
  WITH due AS MATERIALIZED (
    SELECT user_id FROM password_links WHERE run_at <= $1
    ORDER BY run_at LIMIT cardinality($2::text[]) FOR UPDATE SKIP LOCKED
  )
  UPDATE password_links l SET hash = $2[place], run_at = $3, attempts = attempts + 1,
    expires_at = CASE WHEN u.password_hash IS NULL THEN $4::timestamptz ELSE $5::timestamptz END
  FROM (SELECT user_id, row_number() OVER ()::int4 AS place FROM due) numbered JOIN users u ON u.id = numbered.user_id
  WHERE l.user_id = u.id
  RETURNING place, u.id, CASE WHEN ${IS_MAILABLE} THEN u.email END AS email,
    u.language, coalesce(u.browser_language, l.language) AS "browserLanguage",
    u.password_hash IS NULL AS "isInvitation", l.attempts`;

/** By the hash, since a newer link may have replaced this one meanwhile. */
export const NOTE_LINK_MAIL = `
  UPDATE password_links SET status = $2, last_error = $3, run_at = $4, hash = CASE WHEN $2 = 'sent' THEN hash END
  WHERE hash = $1`;

export const INVITABLE_BY_STATUS = `SELECT id FROM ${WITH_LINKS} WHERE ${IS_INVITABLE} AND ${statusSql('$1')} = $2`;

export const READ_LINK = `SELECT ${linkColumns('$2')} FROM ${WITH_LINKS} WHERE id = $1`;

export const COUNT_BY_STATUS = `SELECT ${statusSql('$1')} AS status, count(*)::int4 FROM ${WITH_LINKS} WHERE ${IS_INVITABLE} GROUP BY 1`;

export const FIND_SERVER = `SELECT target, secret FROM distributors WHERE kind = 'email' AND active
  AND EXISTS (SELECT FROM password_links WHERE run_at <= $1)`;
