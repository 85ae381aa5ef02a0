import { uniqBy } from 'es-toolkit';
import type { Opened } from '@/engine/runtime/core/effects';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { deeper, type Cascade } from './cascade';
import type { Instance } from '@/lib/processes/store/load-instance';
import { findStarts, outlivesTakers, resume, startBy, type Envelope } from './deliver';
import { lockKeys } from './recipients';

type Kept = Envelope & { id: string };
type Wait = Pick<Envelope, 'name' | 'correlationKey'>;

const COLUMNS = `m.id, 'message' AS kind, m.name, nullif(m.correlation_key, '') AS "correlationKey", m.variables,
  m.message_id AS "messageId", m.instance_id AS "instanceId", m.sent_by AS "sentBy", m.sender_id AS "senderId"`;

/** $1 is the time, $2 a process and $3 whether it is Zeebe's, which alone takes what another had. */
const IS_OPEN = `m.expires_at > $1 AND m.variables IS NOT NULL
  AND $2 <> ALL (m.reached) AND ($3 OR m.reached = '{}')`;

/** $4 is an instance. */
const fits = (name: string, key: string): string => `${IS_OPEN} AND m.name = ${name} AND (
  (m.correlation_key = ${key} AND coalesce(m.instance_id, $4) = $4) OR (m.instance_id = $4 AND m.correlation_key = ''))`;

const WAITS_WITH_MAIL = `SELECT w.name, w.key AS "correlationKey" FROM unnest($5::text[], $6::text[]) AS w (name, key),
  LATERAL (SELECT m.id FROM kept_messages m WHERE ${fits('w.name', 'w.key')} ORDER BY m.id LIMIT 1) oldest
  ORDER BY oldest.id`;

const NEXT_FOR_WAIT = `SELECT ${COLUMNS} FROM kept_messages m WHERE ${fits('$5', '$6')} AND EXISTS (
    SELECT FROM subscriptions WHERE kind = 'message' AND name = $5 AND correlation_key = $6 AND instance_id = $4)
  ORDER BY m.id LIMIT 1 FOR UPDATE OF m`;

const NEXT_FOR_START = `SELECT ${COLUMNS} FROM kept_messages m
  WHERE ${IS_OPEN} AND m.correlation_key = $4 AND m.instance_id IS NULL
    AND m.name IN (SELECT name FROM start_triggers WHERE kind = 'message' AND process_id = $2)
  ORDER BY m.id LIMIT 1 FOR UPDATE OF m`;

async function markTaken(
  cascade: Cascade,
  message: Kept,
  processId: string,
  isZeebe: boolean,
): Promise<void> {
  // A loop can feed itself through kept messages, and never go deep.
  if (cascade.messages.kept.has(message.id)) cascade.budget.hop(Infinity);
  const staysOpen = outlivesTakers(message, [{ isZeebe }]);
  if (staysOpen || message.messageId) {
    await query(
      'UPDATE kept_messages SET reached = reached || $2::text, variables = CASE WHEN $3 THEN variables END WHERE id = $1',
      [message.id, processId, staysOpen],
    );
  } else {
    await query('DELETE FROM kept_messages WHERE id = $1', [message.id]);
  }
}

/** Gives new subscriptions the messages that were kept for them, oldest first. */
export async function takeKept(
  cascade: Cascade,
  { id, definition: { processId, zeebeMessages = false } }: Instance,
  opened: Opened<'subscription'>[],
): Promise<void> {
  const waits: Wait[] = opened.filter(({ kind }) => kind === 'message');
  if (waits.length === 0) return;
  await lockKeys(waits.map(({ correlationKey }) => correlationKey));
  // Each message may open the next wait. One loop serves them all, or a backlog would nest deeply.
  const { unserved } = cascade.messages;
  const outer = unserved.get(id);
  unserved.set(id, [...(outer ?? []), ...waits]);
  if (outer) return;

  const taker = [clock.now(), processId, zeebeMessages, id];
  for (let round = waits; round.length > 0; round = unserved.get(id) ?? []) {
    unserved.set(id, []);
    const distinct = uniqBy(round, ({ name, correlationKey }) =>
      JSON.stringify([name, correlationKey ?? '']),
    );
    const columns = [
      distinct.map(({ name }) => name),
      distinct.map((wait) => wait.correlationKey ?? ''),
    ];
    for (const wait of await query<Wait>(WAITS_WITH_MAIL, [...taker, ...columns])) {
      const [message] = await query<Kept>(NEXT_FOR_WAIT, [
        ...taker,
        wait.name,
        wait.correlationKey,
      ]);
      if (!message) continue;
      await markTaken(cascade, message, processId, zeebeMessages);
      await resume(deeper(cascade), id, message);
      unserved.get(id)?.push(wait);
    }
  }
  unserved.delete(id);
}

/** When an instance of a Zeebe process has ended, the next message with its key may start one. */
export async function startNextKept(
  cascade: Cascade,
  { startKey, definition }: Instance,
): Promise<void> {
  const { processId, zeebeMessages } = definition;
  const { restarting } = cascade.messages;
  const turn = JSON.stringify([processId, startKey]);
  if (!startKey || !zeebeMessages || restarting.has(turn)) return;
  restarting.add(turn);
  await lockKeys([startKey]);
  for (;;) {
    const [message] = await query<Kept>(NEXT_FOR_START, [clock.now(), processId, true, startKey]);
    const start =
      message && (await findStarts(message, [])).find((one) => one.processId === processId);
    if (!start) break;
    await markTaken(cascade, message, processId, true);
    await startBy(deeper(cascade), start, message);
  }
  restarting.delete(turn);
}
