import { sortBy } from 'es-toolkit';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { lockKeys, LOCK_ROOTS } from '@/lib/processes/store/locks';
import {
  ADDRESSED_RECIPIENT,
  UNADDRESSED_RECIPIENTS,
  KEYED_RECIPIENTS,
} from '@/lib/processes/store/subscriptions';
import type { Address } from './follow-up';

export interface Recipient {
  id: string;
  rootId: string;
  processId: string;
  isZeebe: boolean;
}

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
  if (address.instanceId) return query(ADDRESSED_RECIPIENT, [...values, address.instanceId]);
  if (!isUnaddressed(address)) {
    return sortBy(await query<Recipient>(KEYED_RECIPIENTS, values), [
      ({ rootId }) => Number(rootId),
      ({ id }) => Number(id),
    ]);
  }
  const all = await query<Recipient>(UNADDRESSED_RECIPIENTS, values);
  const others = all.filter(({ id }) => id !== address.senderId);
  return others.length > 0 ? others : all;
}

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
          await query(LOCK_ROOTS, [ids]);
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
