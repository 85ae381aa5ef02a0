import type { Broadcast } from '@/engine/runtime/effects';
import { query } from '@/lib/db/query';
import { loadDefinition } from '@/lib/deployments/load-definition';
import { advance, send } from '@/lib/instances/advance';
import type { Cascade } from '@/lib/instances/cascade';
import { launch } from '@/lib/instances/launch';
import { lockInstance } from '@/lib/instances/store/load-instance';
import type { Delivery } from './schemas';

const MATCHES = 's.kind = $1 AND s.name = $2 AND s.correlation_key = $3';

// In the order of their roots, so that two deliveries take their locks in the same order.
const WAITING = `SELECT DISTINCT i.root_id, i.id, i.process_id AS "processId"
  FROM subscriptions s JOIN instances i ON i.id = s.instance_id WHERE ${MATCHES} ORDER BY 1, 2`;

// Innermost first: a catch in the flow comes before an event sub-process that is always listening.
const WAITS = `SELECT key FROM subscriptions s WHERE ${MATCHES} AND instance_id = $4
  ORDER BY length(key) - length(replace(key, '.', '')) DESC, length(key), key LIMIT $5`;

const STARTS = `SELECT DISTINCT ON (process_id) definition_id AS id, element_id AS "startEvent"
  FROM start_triggers WHERE kind = $1 AND name = $2 AND process_id <> ALL ($3)
  ORDER BY process_id, start_triggers.id`;

const matchValues = ({ kind, name, correlationKey }: Broadcast): string[] => [
  kind,
  name,
  correlationKey ?? '',
];

/**
 * A signal reaches every wait and start event of its name. A message reaches one wait in each
 * instance with its key, and starts the processes in which it reached none.
 */
export async function deliver(
  cascade: Cascade,
  broadcast: Broadcast,
  startedBy: string | null,
): Promise<Delivery> {
  const isMessage = broadcast.kind === 'message';
  const waiting = await query<{ id: string; processId: string }>(WAITING, matchValues(broadcast));
  const resumed: typeof waiting = [];
  for (const instance of waiting) {
    if (await resume(cascade, instance.id, broadcast)) resumed.push(instance);
    // Nothing says whom a message without a key is for, so the oldest instance takes it.
    if (isMessage && !broadcast.correlationKey && resumed.length > 0) break;
  }
  const served = isMessage ? resumed.map(({ processId }) => processId) : [];
  const started = await startProcesses(cascade, broadcast, startedBy, served);
  return {
    reached: resumed.length + started.length,
    resumed: resumed.map(({ id }) => id),
    started,
  };
}

/** Delivers to one instance. Its waits are read under the lock: they may just have been replaced. */
export async function resume(cascade: Cascade, id: string, broadcast: Broadcast): Promise<boolean> {
  const instance = await lockInstance(id);
  const limit = broadcast.kind === 'message' ? 1 : null;
  const [first, ...rest] = await query<{ key: string }>(WAITS, [
    ...matchValues(broadcast),
    id,
    limit,
  ]);
  if (!first) return false;
  const command = { type: 'trigger', variables: broadcast.variables } as const;
  await advance(cascade, instance, { ...command, ...first });
  for (const wait of rest) await send(cascade, id, { ...command, ...wait });
  return true;
}

async function startProcesses(
  cascade: Cascade,
  { kind, name, correlationKey: businessKey, variables }: Broadcast,
  startedBy: string | null,
  except: string[],
): Promise<string[]> {
  const started: string[] = [];
  const starts = await query<{ id: string; startEvent: string }>(STARTS, [kind, name, except]);
  for (const { id, startEvent } of starts) {
    const found = { id, definition: await loadDefinition(id) };
    const instance = await launch(cascade, found, {
      businessKey,
      startedBy,
      variables,
      startEvent,
    });
    started.push(instance.id);
  }
  return started;
}
