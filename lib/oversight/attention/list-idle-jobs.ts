import type { Actor } from '@/engine/base/actor';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { nameElements, type AtElement } from '@/lib/processes/store/name-elements';
import { can, scopeOf } from '@/engine/base/scope';
import { idleJobsSql } from '@/lib/oversight/store/idle-jobs';
import { Parameters } from '@/lib/platform/db/parameters';
import type { IdleJobs } from './schemas';

const IDLE_MS = 15 * 60_000;

/** The types of job that have been on offer for 15 minutes with no worker taking them (rule V6). */
export async function listIdleJobs(manager: Actor): Promise<IdleJobs[]> {
  const cutOff = new Date(clock.ms() - IDLE_MS);
  const sql = new Parameters();
  const statement = idleJobsSql(cutOff, scopeOf(manager).reads, sql);
  const rows = await query<Omit<IdleJobs, 'elementName'> & AtElement>(statement, sql.values);
  const showsTypes = can(manager, 'instances.repair');
  return nameElements(rows.map((row) => ({ ...row, type: showsTypes ? row.type : null })));
}
