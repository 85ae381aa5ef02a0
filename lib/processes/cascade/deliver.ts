import type { Broadcast } from '@/engine/runtime/core/effects';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { loadDefinition } from '@/lib/processes/store/load-definition';
import { Problem } from '@/lib/platform/requests/problem';
import { advance, send } from './work-off';
import type { Cascade } from './cascade';
import { launch } from './move';
import { lockInstance } from '@/lib/processes/store/load-instance';
import { areRivals, findRecipients, lockRecipients, matchValues, type Address } from './recipients';
import type { Delivery } from '@/lib/processes/messages/schemas';

export interface Envelope extends Broadcast, Address {
  /** Who starts the instances that it starts. */
  sentBy: string | null;
}

interface Start {
  id: string;
  startEvent: string;
  processId: string;
  isZeebe: boolean;
}

/** How long a message that a model throws waits for a taker. */
export const THROWN_TTL_MS = 30 * 24 * 60 * 60 * 1000;

// Innermost first: a catch in the flow comes before an event sub-process that is always listening.
const waitsWhere = (condition: string): string => `SELECT key FROM subscriptions
  WHERE kind = $1 AND name = $2 AND ${condition} AND instance_id = $4
  ORDER BY length(key) - length(replace(key, '.', '')) DESC, length(key), key LIMIT $5`;
const WAITS = waitsWhere('correlation_key = $3');
const ADDRESSED_WAITS = waitsWhere("$3 IN ('', correlation_key)");

const STARTS = `SELECT DISTINCT ON (t.process_id) t.definition_id AS id, t.element_id AS "startEvent",
    t.process_id AS "processId", d.zeebe_messages AS "isZeebe"
  FROM start_triggers t JOIN definitions d ON d.id = t.definition_id
  WHERE t.kind = $1 AND t.name = $2 AND t.process_id <> ALL ($4) AND NOT (d.zeebe_messages AND EXISTS (
    SELECT FROM instances i WHERE i.start_key = $3 AND i.process_id = t.process_id AND i.status = 'active'))
  ORDER BY t.process_id, t.id`;

/** The start events that it would set off, in the processes other than those that it has `served`. */
export const findStarts = async (address: Address, served: string[]): Promise<Start[]> =>
  address.instanceId ? [] : query(STARTS, [...matchValues(address), served]);

/** As in Zeebe, a caller's message stays for the other processes after one has taken it. */
export const outlivesTakers = (address: Address, takers: { isZeebe: boolean }[]): boolean =>
  !!address.correlationKey &&
  !address.instanceId &&
  !address.senderId &&
  takers.every(({ isZeebe }) => isZeebe);

async function refuseRepeat({
  name,
  correlationKey,
  messageId,
  instanceId,
}: Envelope): Promise<void> {
  const [first] = await query<{ sentAt: string }>(
    `SELECT sent_at AS "sentAt" FROM kept_messages WHERE message_id = $1 AND name = $2
       AND correlation_key = $3 AND instance_id IS NOT DISTINCT FROM $4 AND expires_at > $5`,
    [messageId, name, correlationKey ?? '', instanceId, clock.now()],
  );
  if (!first) return;
  throw new Problem(
    'conflict',
    `The message "${messageId}" was already sent at ${first.sentAt}. Nothing was sent again.`,
  );
}

/** Stores a message for its time to live, and says whether anything may yet take it. */
async function keep(
  cascade: Cascade,
  message: Envelope,
  takers: Pick<Start, 'processId' | 'isZeebe'>[],
): Promise<boolean> {
  const { name, correlationKey, messageId, instanceId, sentBy, senderId, ttlMs } = message;
  const isOpen = takers.length === 0 || outlivesTakers(message, takers);
  if (!ttlMs || !(isOpen || messageId)) return false;
  const rows = await query<{ id: string }>(
    `INSERT INTO kept_messages (name, correlation_key, message_id, instance_id, sent_by, sender_id,
       variables, reached, sent_at, expires_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id`,
    [
      ...[name, correlationKey ?? '', messageId, instanceId, sentBy, senderId],
      isOpen ? JSON.stringify(message.variables) : null,
      takers.map(({ processId }) => processId),
      ...[clock.now(), new Date(clock.ms() + ttlMs)],
    ],
  );
  for (const { id } of rows) cascade.messages.kept.add(id);
  return isOpen;
}

/**
 * A signal reaches every wait and start event of its name. A message reaches one wait in each of
 * its recipients, starts the processes in which it reached none, and may be kept (rule V10).
 */
export async function deliver(cascade: Cascade, envelope: Envelope): Promise<Delivery> {
  const isMessage = envelope.kind === 'message';
  const recipients = await (isMessage ? lockRecipients : findRecipients)(envelope);
  if (envelope.messageId) await refuseRepeat(envelope);
  if (areRivals(envelope, recipients)) {
    if (!envelope.senderId) {
      throw new Problem(
        'conflict',
        `Several instances wait for the message "${envelope.name}", so it reached none. Say which with "instanceId".`,
      );
    }
    // They began to wait in this very request, after the thrower had moved on.
    return { reached: 0, resumed: [], started: [], kept: await keep(cascade, envelope, []) };
  }
  const served = isMessage ? recipients.map(({ processId }) => processId) : [];
  const starts = await findStarts(envelope, served);
  const kept = await keep(cascade, envelope, [...recipients, ...starts]);

  const [resumed, started]: [string[], string[]] = [[], []];
  for (const { id } of recipients) if (await resume(cascade, id, envelope)) resumed.push(id);
  for (const start of starts) {
    // What it has set off so far may have started that process with its key.
    const isStale = start.isZeebe && envelope.correlationKey && resumed.length + started.length > 0;
    if (isStale && !(await findStarts(envelope, [])).some(({ id }) => id === start.id)) continue;
    started.push(await startBy(cascade, start, envelope));
  }
  return { reached: resumed.length + started.length, resumed, started, kept };
}

/** Delivers to one instance. Its waits are read under the lock: they may just have been replaced. */
export async function resume(
  cascade: Cascade,
  id: string,
  broadcast: Broadcast & Address,
): Promise<boolean> {
  const instance = await lockInstance(id);
  const limit = broadcast.kind === 'message' ? 1 : null;
  const [first, ...rest] = await query<{ key: string }>(
    broadcast.instanceId ? ADDRESSED_WAITS : WAITS,
    [...matchValues(broadcast), id, limit],
  );
  if (!first) return false;
  const command = { type: 'trigger', variables: broadcast.variables } as const;
  await advance(cascade, instance, { ...command, ...first });
  for (const wait of rest) await send(cascade, id, { ...command, ...wait });
  return true;
}

export async function startBy(
  cascade: Cascade,
  { id, startEvent }: Start,
  { correlationKey, variables, sentBy }: Envelope,
): Promise<string> {
  const found = { id, definition: await loadDefinition(id) };
  const keys = { businessKey: correlationKey, startKey: correlationKey };
  return (await launch(cascade, found, { ...keys, startedBy: sentBy, variables, startEvent })).id;
}
