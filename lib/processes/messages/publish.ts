import type { Actor } from '@/engine/base/actor';
import type { Broadcast } from '@/engine/runtime/core/effects';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { newCascade } from '@/lib/processes/cascade/cascade';
import { noSuchInstance } from '@/lib/processes/store/load-instance';
import { deliver } from '@/lib/processes/cascade/deliver';
import type { Delivery, MessageBody } from './schemas';

/** Sends a message or a signal from outside. */
export function publish(
  actor: Actor,
  kind: Broadcast['kind'],
  body: Pick<MessageBody, 'name'> & Partial<MessageBody>,
): Promise<Delivery> {
  const { name, correlationKey = null, messageId, instanceId } = body;
  const content = { kind, name, correlationKey, variables: body.variables ?? {} };
  const envelope = { ...content, messageId, instanceId, ttlMs: body.ttlMs ?? 0, sentBy: actor.id };
  return transaction(async () => {
    if (instanceId) {
      const [known] = await query('SELECT FROM instances WHERE id = $1', [instanceId]);
      if (!known) throw noSuchInstance(instanceId);
    }
    return deliver(newCascade(actor.id, `The ${kind} "${name}" arrived.`), envelope);
  });
}
