import { sortBy } from 'es-toolkit';
import type { Broadcast } from '@/engine/runtime/core/effects';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';

export interface Address extends Pick<Broadcast, 'kind' | 'name' | 'correlationKey'> {
  /** The only instance that it may reach. Without a key, it then fits any wait of its name. */
  instanceId?: string | null;
  /** The instance that throws it. */
  senderId?: string | null;
  ttlMs?: number;
  messageId?: string | null;
}

export interface Recipient {
  id: string;
  rootId: string;
  processId: string;
  isZeebe: boolean;
}

const SELECT = `i.id, i.root_id AS "rootId", i.process_id AS "processId", d.zeebe_messages AS "isZeebe"
  FROM subscriptions s JOIN instances i ON i.id = s.instance_id JOIN definitions d ON d.id = i.definition_id
  WHERE s.kind = $1 AND s.name = $2`;

const ADDRESSED = `SELECT ${SELECT} AND $3 IN ('', s.correlation_key) AND s.instance_id = $4 LIMIT 1`;

// Three are enough to tell whether there are two beside the sender.
const UNADDRESSED = `SELECT DISTINCT ON (s.instance_id) ${SELECT} AND s.correlation_key = $3
  ORDER BY s.instance_id LIMIT 3`;

// Of a Zeebe process, only the oldest instance gets a message.
const SHARE = "CASE WHEN d.zeebe_messages AND $1 = 'message' THEN 0 ELSE i.id END";
const KEYED = `SELECT DISTINCT ON (i.process_id, ${SHARE}) ${SELECT} AND s.correlation_key = $3
  ORDER BY i.process_id, ${SHARE}, i.id`;

export const matchValues = ({ kind, name, correlationKey }: Address): string[] => [
  kind,
  name,
  correlationKey ?? '',
];

const isUnaddressed = ({ kind, correlationKey, instanceId }: Address): boolean =>
  kind === 'message' && !correlationKey && !instanceId;

/** Nothing says which of them a message is for. */
export const areRivals = (address: Address, recipients: Recipient[]): boolean =>
  isUnaddressed(address) && recipients.length > 1;

/** In the order of their roots, so that two deliveries take their locks in the same order. */
export async function findRecipients(address: Address): Promise<Recipient[]> {
  const values = matchValues(address);
  if (address.instanceId) return query(ADDRESSED, [...values, address.instanceId]);
  if (!isUnaddressed(address)) {
    return sortBy(await query<Recipient>(KEYED, values), [
      ({ rootId }) => Number(rootId),
      ({ id }) => Number(id),
    ]);
  }
  const all = await query<Recipient>(UNADDRESSED, values);
  const others = all.filter(({ id }) => id !== address.senderId);
  return others.length > 0 ? others : all;
}

/**
 * Makes publishing and subscribing take turns until the commit. All the names of a key share its
 * lock, so two pools that answer each other need only one; and keys share 1,024 locks, which
 * PostgreSQL has room for however many items wait.
 */
export const lockKeys = (keys: (string | null)[]): Promise<unknown> =>
  query(
    `SELECT pg_advisory_xact_lock(hashtext('baton.messages'), slot) FROM (
       SELECT DISTINCT hashtext(coalesce(key, '')) & 1023 AS slot FROM unnest($1::text[]) AS key ORDER BY 1) slots`,
    [keys],
  );

const OVERTAKEN = new Error('Another instance has begun to wait.');

/**
 * Locks the recipients of a message and then its key: the order in which a subscriber comes to
 * them. If others turn out to wait by then, both are let go, which only a savepoint can do.
 */
export async function lockRecipients(address: Address): Promise<Recipient[]> {
  let recipients = await findRecipients(address);
  while (!areRivals(address, recipients)) {
    // An addressee that does not wait yet is locked too: it may be about to, under any key.
    const ids = address.instanceId ? [address.instanceId] : recipients.map(({ id }) => id);
    try {
      return await transaction(async () => {
        if (ids.length > 0) {
          await query(
            `SELECT FROM instances WHERE id = ANY (ARRAY(SELECT root_id FROM instances WHERE id = ANY ($1)))
             ORDER BY id FOR NO KEY UPDATE`,
            [ids],
          );
        }
        // With no key and nothing to keep, a subscriber who comes meanwhile simply comes later.
        if (address.correlationKey || address.ttlMs || address.messageId)
          await lockKeys([address.correlationKey]);
        recipients = await findRecipients(address);
        const locked = new Set(ids);
        if (!address.instanceId && recipients.some(({ id }) => !locked.has(id))) throw OVERTAKEN;
        return recipients;
      });
    } catch (error) {
      if (error !== OVERTAKEN) throw error;
    }
  }
  return recipients;
}

/** Whether several wait for a message that has no key. If not, the locks keep it so. */
export async function isAmbiguous(name: string, senderId: string | null): Promise<boolean> {
  const address = {
    kind: 'message',
    name,
    correlationKey: null,
    senderId,
    ttlMs: Infinity,
  } as const;
  return areRivals(address, await lockRecipients(address));
}
