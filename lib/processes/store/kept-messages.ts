const COLUMNS = `id, name, nullif(correlation_key, '') AS "correlationKey", message_id AS "messageId",
  instance_id AS "instanceId", sent_by AS "sentBy", sender_id AS "thrownBy", reached,
  ARRAY(SELECT coalesce((SELECT d.name FROM definitions d WHERE d.process_id = had ORDER BY d.version DESC LIMIT 1), had)
    FROM unnest(reached) had) AS "reachedNames",
  sent_at AS "sentAt", expires_at AS "expiresAt"`;

export const isKeptAt = (now: string): string => `variables IS NOT NULL AND expires_at > ${now}`;

export const SELECT_KEPT = `SELECT ${COLUMNS} FROM kept_messages`;

export const READ_KEPT = `SELECT ${COLUMNS}, variables FROM kept_messages WHERE id = $1 AND ${isKeptAt('$2')}`;

export const DISCARD_KEPT = `DELETE FROM kept_messages WHERE id = $1 AND ${isKeptAt('$2')} RETURNING name`;

export const FORGET_EXPIRED = `DELETE FROM kept_messages WHERE id = ANY (ARRAY(
  SELECT id FROM kept_messages WHERE expires_at <= $1 LIMIT $2 FOR UPDATE SKIP LOCKED)) RETURNING id`;

const ENVELOPE = `m.id, 'message' AS kind, m.name, nullif(m.correlation_key, '') AS "correlationKey", m.variables,
  m.message_id AS "messageId", m.instance_id AS "instanceId", m.sent_by AS "sentBy", m.sender_id AS "senderId"`;

/** $1 is the time, $2 a process and $3 whether it is Zeebe's, which alone takes what another had. */
const IS_OPEN = `m.expires_at > $1 AND m.variables IS NOT NULL
  AND $2 <> ALL (m.reached) AND ($3 OR m.reached = '{}')`;

/** $4 is an instance. */
const fits = (name: string, key: string): string => `${IS_OPEN} AND m.name = ${name} AND (
  (m.correlation_key = ${key} AND coalesce(m.instance_id, $4) = $4) OR (m.instance_id = $4 AND m.correlation_key = ''))`;

export const WAITS_WITH_MAIL = `SELECT w.name, w.key AS "correlationKey" FROM unnest($5::text[], $6::text[]) AS w (name, key),
  LATERAL (SELECT m.id FROM kept_messages m WHERE ${fits('w.name', 'w.key')} ORDER BY m.id LIMIT 1) oldest
  ORDER BY oldest.id`;

export const NEXT_FOR_WAIT = `SELECT ${ENVELOPE} FROM kept_messages m WHERE ${fits('$5', '$6')} AND EXISTS (
    SELECT FROM subscriptions WHERE kind = 'message' AND name = $5 AND correlation_key = $6 AND instance_id = $4)
  ORDER BY m.id LIMIT 1 FOR UPDATE OF m`;

export const NEXT_FOR_START = `SELECT ${ENVELOPE} FROM kept_messages m
  WHERE ${IS_OPEN} AND m.correlation_key = $4 AND m.instance_id IS NULL
    AND m.name IN (SELECT name FROM start_triggers WHERE kind = 'message' AND process_id = $2)
  ORDER BY m.id LIMIT 1 FOR UPDATE OF m`;

export const MARK_REACHED =
  'UPDATE kept_messages SET reached = reached || $2::text, variables = CASE WHEN $3 THEN variables END WHERE id = $1';

export const DELETE_KEPT = 'DELETE FROM kept_messages WHERE id = $1';

export const FIND_REPEAT = `SELECT sent_at AS "sentAt" FROM kept_messages WHERE message_id = $1 AND name = $2
       AND correlation_key = $3 AND instance_id IS NOT DISTINCT FROM $4 AND expires_at > $5`;

export const KEEP_MESSAGE = `INSERT INTO kept_messages (name, correlation_key, message_id, instance_id, sent_by, sender_id,
       variables, reached, sent_at, expires_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id`;
