import { uniqBy, partition } from 'es-toolkit';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import {
  WAITS_WITH_MAIL,
  NEXT_FOR_WAIT,
  NEXT_FOR_START,
  MARK_REACHED,
  DELETE_KEPT,
} from '@/lib/processes/store/kept-messages';
import { lockKeys } from '@/lib/processes/store/locks';
import type { Cascade } from './cascade';
import { findStarts, outlivesTakers, resume, startBy } from './deliver';
import type { Envelope, FollowUp, FollowUpOf, MessageWait, Taker } from './follow-up';

type Kept = Envelope & { id: string };

async function markTaken(
  cascade: Cascade,
  message: Kept,
  { processId, isZeebe }: Taker,
): Promise<void> {
  // A loop can feed itself through kept messages, and never go deep.
  if (cascade.kept.has(message.id)) cascade.budget.hop(Infinity);
  const staysOpen = outlivesTakers(message, [{ isZeebe }]);
  if (staysOpen || message.messageId) {
    await query(MARK_REACHED, [message.id, processId, staysOpen]);
  } else {
    await query(DELETE_KEPT, [message.id]);
  }
}

/** Gives the oldest message that was kept for some new subscriptions to its taker, and so on. */
export async function takeKept(
  cascade: Cascade,
  followUp: FollowUpOf<'takeKept'>,
): Promise<FollowUp[]> {
  const { instanceId, taker } = followUp;
  const waits = uniqBy(followUp.waits, ({ name, correlationKey }) =>
    JSON.stringify([name, correlationKey ?? '']),
  );
  const keys = waits.map(({ correlationKey }) => correlationKey ?? '');
  await lockKeys(keys);
  const who = [clock.now(), taker.processId, taker.isZeebe, instanceId];
  const names = waits.map(({ name }) => name);
  const withMail = await query<MessageWait>(WAITS_WITH_MAIL, [...who, names, keys]);
  for (const [at, { name, correlationKey }] of withMail.entries()) {
    const [message] = await query<Kept>(NEXT_FOR_WAIT, [...who, name, correlationKey]);
    if (!message) continue;
    await markTaken(cascade, message, taker);
    const next = (await resume(cascade, instanceId, message)) ?? [];
    // The waits that the message has opened join the others, so that the oldest stays first.
    const [own, others] = partition(
      next,
      (one): one is typeof followUp => one.type === 'takeKept' && one.instanceId === instanceId,
    );
    const unserved = [...withMail.slice(at), ...own.flatMap((one) => one.waits)];
    return [...others, { ...followUp, waits: unserved }];
  }
  return [];
}

/** When an instance of a Zeebe process has ended, the next message with its key may start one. */
export async function startNextKept(
  cascade: Cascade,
  { processId, startKey }: FollowUpOf<'startNextKept'>,
): Promise<FollowUp[]> {
  await lockKeys([startKey]);
  const [message] = await query<Kept>(NEXT_FOR_START, [clock.now(), processId, true, startKey]);
  const start =
    message && (await findStarts(message, [])).find((one) => one.processId === processId);
  if (!start) return [];
  await markTaken(cascade, message, start);
  return (await startBy(cascade, start, message))?.followUps ?? [];
}
