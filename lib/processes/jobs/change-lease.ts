import type { Actor } from '@/engine/base/actor';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { Problem } from '@/lib/platform/requests/problem';
import { END_LEASE, EXTEND_LEASE, FIND_JOB, TAKE_LEASE } from '@/lib/processes/store/jobs';
import { findJob, requireJobType } from './with-job';

async function requireJob(actor: Actor, id: string): Promise<void> {
  requireJobType(actor, (await findJob(FIND_JOB, id)).type);
}

const leaseBy =
  (sql: string, obstacle: string) =>
  async (actor: Actor, id: string, leaseId: string, leaseMs: number): Promise<void> => {
    await requireJob(actor, id);
    const [leased] = await query(sql, [id, leaseId, new Date(clock.ms() + leaseMs), clock.now()]);
    if (!leased) throw new Problem('not_holder', `Job ${id} ${obstacle}. Drop the job.`);
  };

export const takeLease = leaseBy(TAKE_LEASE, 'is leased to another worker, or suspended');
export const extendLease = leaseBy(EXTEND_LEASE, 'is not leased to this worker, or no longer');

/** Offers the job again at once, whoever has it. */
export async function endLease(actor: Actor, id: string): Promise<void> {
  await requireJob(actor, id);
  await query(END_LEASE, [id, clock.now()]);
}
