import { isSubset, uniq } from 'es-toolkit';
import { triggersOf, type Definition } from '@/engine/model/definition';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { loadDefinition } from '@/lib/processes/store/load-definition';
import { lockKeys, lockBriefly, lockCase, lockCases } from '@/lib/processes/store/locks';
import {
  ADDRESSED_RECIPIENT,
  UNADDRESSED_RECIPIENTS,
  KEYED_RECIPIENTS,
} from '@/lib/processes/store/subscriptions';
import { findWithQueuedMail } from '@/lib/processes/store/work-queue';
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
  if (!isUnaddressed(address)) return query(KEYED_RECIPIENTS, values);
  const all = await query<Recipient>(UNADDRESSED_RECIPIENTS, values);
  const others = all.filter(({ id }) => id !== address.senderId);
  return others.length > 0 ? others : all;
}

const mayWaitFor = ({ nodes }: Definition, signal: string): boolean =>
  Object.values(nodes)
    .flatMap(triggersOf)
    .some(
      (one) =>
        one.kind === 'signal' && (one.name.language !== 'literal' || one.name.value === signal),
    );

/** The instances that may come to wait for a signal once they have had the mail that is queued for them. */
export async function findBehindWithMail(signal: string): Promise<string[]> {
  const behind = await findWithQueuedMail();
  const listening = new Set<string>();
  for (const id of uniq(behind.map(({ definitionId }) => definitionId)))
    if (mayWaitFor(await loadDefinition(id), signal)) listening.add(id);
  return behind.filter(({ definitionId }) => listening.has(definitionId)).map(({ id }) => id);
}

const OVERTAKEN = new Error('Another instance has begun to wait.');

/** The others are locked when their turn comes. */
const MOST_LOCKED = 100;

/** A caller holds no lock yet, and waits for these in their order. A thrower may find them busy. */
async function lock(address: Address, ids: string[]): Promise<boolean> {
  const { correlationKey, ttlMs, messageId, senderId } = address;
  // With no key and nothing to keep, a subscriber who comes meanwhile simply comes later.
  const keys = correlationKey || ttlMs || messageId ? [correlationKey ?? ''] : [];
  if (senderId !== undefined) return lockBriefly(ids, keys);
  const [first, ...rest] = ids;
  if (first) await lockCase(first);
  if (rest.length > 0) await lockCases(rest);
  if (keys.length > 0) await lockKeys(keys);
  return true;
}

/**
 * Locks the recipients of a message and then its key: the order in which a subscriber comes to
 * them. If others turn out to wait by then, both are let go, which only a savepoint can do.
 */
export async function lockRecipients(address: Address): Promise<Recipient[] | 'busy'> {
  let recipients = await findRecipients(address);
  const firstIds = (): string[] => recipients.slice(0, MOST_LOCKED).map(({ id }) => id);
  while (!areRivals(address, recipients)) {
    // An addressee that does not wait yet is locked too: it may be about to, under any key.
    const ids = address.instanceId ? [address.instanceId] : firstIds();
    try {
      return await transaction(async () => {
        if (!(await lock(address, ids))) return 'busy';
        recipients = await findRecipients(address);
        if (!address.instanceId && !isSubset(ids, firstIds())) throw OVERTAKEN;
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
  const recipients = await lockRecipients(address);
  return recipients !== 'busy' && areRivals(address, recipients);
}
