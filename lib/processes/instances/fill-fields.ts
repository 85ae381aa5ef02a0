import { clock } from '@/lib/platform/basics/clock';
import type { Chore } from '@/lib/platform/chores/chore';
import { db } from '@/lib/platform/db/client';
import { query, queryOnce } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import {
  readInstanceFields,
  relabel,
  relabelScope,
  TASKS_A_BATCH,
} from '@/lib/processes/cascade/follow-variables';
import { readTaskLabels, saveInstanceFields } from '@/lib/processes/store/field-values';
import { lockInstance } from '@/lib/processes/store/load-instance';
import {
  IS_PURGED,
  LAGGING_LONGEST,
  LEASE_ROUND,
  NEXT_UNFILLED,
  SAVE_ROUND,
} from '@/lib/processes/store/process-fields';
import { toStored, type ProcessField } from '@/lib/tasks/store/fields/stored-fields';

const INSTANCES_A_BATCH = 25;
/** A shutdown waits for a run, and requests want the database too. */
const BATCHES_A_RUN = 40;
/** A start that was under way when the fields changed is seen only by a second round. */
const SECOND_ROUND_AFTER_MS = 60_000;
const HIGHEST_ID = String(2n ** 63n - 1n);

interface Round {
  processId: string;
  fields: ProcessField[];
  changedAt: string;
  fillAt: string;
  fillEnded: boolean;
  filledTo: string | null;
}

async function fill(id: string, fields: ProcessField[]): Promise<void> {
  const instance = { ...(await lockInstance(id)), fields: toStored(fields, []) };
  const isActive = instance.checkpoint.status === 'active';
  if (!isActive && (await query(IS_PURGED, [id])).length > 0) return;
  await saveInstanceFields(id, await readInstanceFields(instance));
  if (isActive) await relabelScope(instance, '', false);
}

/** What follows once a round has no more instances of one kind. */
function nextStage({ changedAt, fillAt, fillEnded }: Round): [fillAt: string | null, boolean] {
  if (!fillEnded) return [fillAt, true];
  const second = new Date(Date.parse(changedAt) + SECOND_ROUND_AFTER_MS).toISOString();
  return [fillAt === changedAt ? second : null, false];
}

/** Gives some instances the values of their process's new fields. False if no round is due. */
export function fillBatch(): Promise<boolean> {
  return transaction(async () => {
    const [round] = await query<Round>(LEASE_ROUND, [clock.now()]);
    if (!round) return false;
    const { processId, fields, fillAt, fillEnded, filledTo } = round;
    const slots = fields.map(({ slot }) => slot);
    const values = [processId, slots, filledTo ?? HIGHEST_ID, fillEnded, INSTANCES_A_BATCH];
    const ids = (await queryOnce<{ id: string }>(NEXT_UNFILLED, values)).map(({ id }) => id);
    for (const id of ids.toReversed()) await fill(id, fields);
    const place =
      ids.length < INSTANCES_A_BATCH
        ? [...nextStage(round), null]
        : [fillAt, fillEnded, ids.at(-1)];
    await query(SAVE_ROUND, [processId, ...place]);
    return true;
  });
}

/** Relabels some tasks of an instance that has many. False if none lags. */
export function catchUpBatch(): Promise<boolean> {
  return transaction(async () => {
    const [{ id } = {}] = await query<{ id?: string }>(LAGGING_LONGEST);
    if (!id) return false;
    const instance = await lockInstance(id);
    const where = { instanceId: BigInt(id) };
    const lag = await db().laggingInstance.findUnique({ where });
    if (!lag) return true;
    const tasks = await readTaskLabels(id, {
      scope: '',
      after: lag.followedTo,
      limit: TASKS_A_BATCH,
    });
    await relabel(instance, tasks);

    const followedTo = tasks[TASKS_A_BATCH - 1]?.waitKey;
    const data = followedTo ? { followedTo } : { followedTo: '', needsAnother: false };
    if (followedTo || lag.needsAnother)
      await db().laggingInstance.update({ where, data: { ...data, touchedAt: clock.now() } });
    else await db().laggingInstance.delete({ where });
    return true;
  });
}

const someOf = (batch: () => Promise<boolean>) => async (): Promise<void> => {
  for (let done = 0; done < BATCHES_A_RUN && (await batch()); done++);
};

export const chores: Chore[] = [
  { name: 'fill-fields', everyMs: 500, run: someOf(fillBatch) },
  { name: 'follow-variables', everyMs: 1000, run: someOf(catchUpBatch) },
];
