import type { Actor } from '@/engine/base/actor';
import type { Broadcast } from '@/engine/runtime/core/effects';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { newCascade } from '@/lib/processes/cascade/cascade';
import { workOff } from '@/lib/processes/cascade/work-off';
import { INSTANCE_EXISTS } from '@/lib/processes/store/instances';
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
      const [known] = await query(INSTANCE_EXISTS, [instanceId]);
      if (!known) throw noSuchInstance(instanceId);
    }
    const cascade = newCascade(actor.id, { cause: `${kind}_arrived`, causeParameters: { name } });
    const delivery = await deliver(cascade, envelope);
    if (delivery === 'busy') throw new Error('A caller waits for its locks.');
    const { followUps, waiting, kept } = delivery;
    await workOff(cascade, followUps);
    const { missed, started } = cascade.outside;
    const resumed = waiting.filter((id) => !missed.has(id));
    return { reached: resumed.length + started.length, resumed, started, kept };
  });
}
