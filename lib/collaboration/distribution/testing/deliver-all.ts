import { queueMail } from '@/lib/collaboration/notifications/queue-mail';
import { startDeliveries } from '../deliver';
import { drainOutbox } from '../drain-outbox';
import { inBatches } from '../in-batches';

/** One round of the chores, waiting for every receiver. */
export async function deliverAll() {
  await inBatches(drainOutbox);
  await inBatches(queueMail);
  await Promise.all(await startDeliveries());
}
