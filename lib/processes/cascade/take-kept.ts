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
import { lockBriefly } from '@/lib/processes/store/locks';
import type { Cascade } from './cascade';
import { findStarts, outlivesTakers, resume, startBy } from './deliver';
import type { Envelope, FollowUpOf, MessageWait, Taker, Done } from './follow-up';

type Kept = Envelope & { id: string };

async function markTaken(
  cascade: Cascade,
  instanceId: string,
  message: Kept,
  { processId, isZeebe }: Taker,
): Promise<void> {
  // A loop can feed itself through kept messages, and never go deep.
  cascade.slice.hop(instanceId, cascade.kept.has(message.id));
  const staysOpen = outlivesTakers(message, [{ isZeebe }]);
  if (staysOpen || message.messageId) {
    await query(MARK_REACHED, [message.id, processId, staysOpen]);
  } else {
    await query(DELETE_KEPT, [message.id]);
  }
}

/** Gives the oldest message that was kept for some new subscriptions to its taker, and so on. */
export async function takeKept(cascade: Cascade, followUp: FollowUpOf<'takeKept'>): Promise<Done> {
  const { instanceId, taker } = followUp;
  const waits = uniqBy(followUp.waits, ({ name, correlationKey }) =>
    JSON.stringify([name, correlationKey ?? '']),
  );
  const keys = waits.map(({ correlationKey }) => correlationKey ?? '');
  if (!(await lockBriefly([], keys))) return 'busy';
  const who = [clock.now(), taker.processId, taker.isZeebe, instanceId];
  const names = waits.map(({ name }) => name);
  const withMail = await query<MessageWait>(WAITS_WITH_MAIL, [...who, names, keys]);
  for (const [at, { name, correlationKey }] of withMail.entries()) {
    const [message] = await query<Kept>(NEXT_FOR_WAIT, [...who, name, correlationKey]);
    if (!message) continue;
    await markTaken(cascade, instanceId, message, taker);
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
  { instanceId, processId, startKey }: FollowUpOf<'startNextKept'>,
): Promise<Done> {
  if (!(await lockBriefly([], [startKey]))) return 'busy';
  const [message] = await query<Kept>(NEXT_FOR_START, [clock.now(), processId, true, startKey]);
  const start =
    message && (await findStarts(message, [])).find((one) => one.processId === processId);
  if (!start) return [];
  await markTaken(cascade, instanceId, message, start);
  return (await startBy(cascade, start, message))?.followUps ?? [];
}
