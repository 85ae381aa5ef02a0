import type { Actor } from '@/engine/actor';
import type { Broadcast } from '@/engine/runtime/effects';
import { transaction } from '@/lib/db/transaction';
import { newCascade } from '@/lib/instances/cascade';
import { deliver } from './deliver';
import type { Delivery, MessageBody } from './schemas';

/** Sends a message or a signal from outside. */
export function publish(
  actor: Actor,
  kind: Broadcast['kind'],
  { name, correlationKey = null, variables }: Pick<MessageBody, 'name'> & Partial<MessageBody>,
): Promise<Delivery> {
  const broadcast = { kind, name, correlationKey, variables: variables ?? {} };
  const cause = `The ${kind} "${name}" arrived.`;
  return transaction(() => deliver(newCascade(actor.id, cause), broadcast, actor.id));
}
