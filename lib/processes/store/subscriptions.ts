// Innermost first: a catch in the flow comes before an event sub-process that is always listening.
const waitsWhere = (condition: string): string => `SELECT key FROM subscriptions
  WHERE kind = $1 AND name = $2 AND ${condition} AND instance_id = $4
  ORDER BY length(key) - length(replace(key, '.', '')) DESC, length(key), key LIMIT $5`;

export const MATCHING_WAITS = waitsWhere('correlation_key = $3');

export const ADDRESSED_WAITS = waitsWhere("$3 IN ('', correlation_key)");

const RECIPIENT = `i.id, i.root_id AS "rootId", i.process_id AS "processId", d.zeebe_messages AS "isZeebe"
  FROM subscriptions s JOIN instances i ON i.id = s.instance_id JOIN definitions d ON d.id = i.definition_id
  WHERE s.kind = $1 AND s.name = $2`;

export const ADDRESSED_RECIPIENT = `SELECT ${RECIPIENT} AND $3 IN ('', s.correlation_key) AND s.instance_id = $4 LIMIT 1`;

// Three are enough to tell whether there are two beside the sender.
export const UNADDRESSED_RECIPIENTS = `SELECT DISTINCT ON (s.instance_id) ${RECIPIENT} AND s.correlation_key = $3
  ORDER BY s.instance_id LIMIT 3`;

// Of a Zeebe process, only the oldest instance gets a message.
const SHARE = "CASE WHEN d.zeebe_messages AND $1 = 'message' THEN 0 ELSE i.id END";

export const KEYED_RECIPIENTS = `SELECT * FROM (
  SELECT DISTINCT ON (i.process_id, ${SHARE}) ${RECIPIENT} AND s.correlation_key = $3
  ORDER BY i.process_id, ${SHARE}, i.id) found ORDER BY "rootId", id`;
