import type { Actor } from '@/engine/base/actor';
import { query } from '@/lib/platform/db/query';
import { SET_RETRIES, TYPE_OF_JOB } from '@/lib/processes/store/jobs';
import { findJob, requireJobType } from './with-job';

/** Sets the attempts that are left. A job that has become an incident gets them when that is retried. */
export async function setRetries(actor: Actor, id: string, retries: number): Promise<void> {
  requireJobType(actor, (await findJob(TYPE_OF_JOB, id)).type);
  await query(SET_RETRIES, [id, retries]);
}
