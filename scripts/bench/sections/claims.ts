import { chunk, range } from 'es-toolkit';
import pg from 'pg';
import { ENGINE_ACTOR, type Actor } from '@/engine/base/actor';
import type { JsonObject } from '@/engine/base/json';
import { queryOnce } from '@/lib/platform/db/query';
import { startInstance } from '@/lib/processes/instances/start-instance';
import { runCommand } from '@/lib/tasks/commands/run-command';
import { inDatabase } from '../servers/cluster';
import { at, CLIENTS, hireClerks, ORDER } from '../support/fixtures';
import { median, time } from '../support/measure';
import { headline, ms, perSecond } from '../support/report';
import { effort } from '../support/scale';
import type { Section } from './section';
import { openTaskOf } from '../servers/work-orders';

const TURNS = 8;
const CLAIMS_A_TURN = 800;
const SIZED_CLAIMS = 200;

type Claim = (clerk: Actor, id: string) => Promise<unknown>;

const claimThroughLib: Claim = (clerk, id) => runCommand(clerk, id, { type: 'claim' });

// The same tables, so the same indexes and triggers.
const WRITE_CLAIM = `
  WITH claimed AS (
    UPDATE tasks SET holder = $3, assigned_by = $3, assigned_at = $4, version = version + 1
    WHERE id = $1 AND version = $2 RETURNING id, version
  )
  INSERT INTO facts (task_id, version, type, actor, at, detail)
  SELECT id, version, 'claimed', $3, $4, '{}' FROM claimed`;

async function claimBare(pool: pg.Pool, clerk: Actor, id: string): Promise<void> {
  const text = 'SELECT * FROM tasks WHERE id = $1';
  const { rows } = await pool.query({ name: 'read', text, values: [id] });
  const values = [id, rows[0].version, clerk.id, new Date()];
  const { rowCount } = await pool.query({ name: 'write', text: WRITE_CLAIM, values });
  if (rowCount !== 1) throw new Error(`Task ${id} was not claimed.`);
}

async function offerTask(variables: JsonObject): Promise<string> {
  const { id } = await startInstance(ENGINE_ACTOR, { processId: 'two_steps', variables });
  return openTaskOf(id);
}

async function claimsPerSecond(clerks: Actor[], claim: Claim, ids: string[]): Promise<number> {
  const shares = chunk(ids, ids.length / clerks.length);
  const elapsed = await time(() =>
    Promise.all(
      clerks.map(async (clerk, index) => {
        for (const id of at(shares, index)) await claim(clerk, id);
      }),
    ),
  );
  return (ids.length / elapsed) * 1000;
}

async function againstFloor(url: string, clerks: Actor[]): Promise<void> {
  const batches: string[][] = [];
  while (batches.length < 2 * effort(TURNS)) {
    batches.push(await Promise.all(range(CLAIMS_A_TURN).map(() => offerTask(ORDER))));
  }
  await queryOnce('VACUUM (ANALYZE)');

  const pool = new pg.Pool({ connectionString: url, max: CLIENTS });
  const [ours, bare]: [number[], number[]] = [[], []];
  for (const [one = [], other = []] of chunk(batches, 2)) {
    ours.push(await claimsPerSecond(clerks, claimThroughLib, one));
    bare.push(await claimsPerSecond(clerks, (clerk, id) => claimBare(pool, clerk, id), other));
  }
  await pool.end();
  const [lib, floor] = [median(ours), median(bare)];
  headline('claimVsFloor', lib / floor, `${perSecond(lib)} against ${perSecond(floor)}`);
}

/** Lines of about a kilobyte that don't compress. */
const orderOf = (kilobytes: number): JsonObject => ({
  lines: range(kilobytes).map(() =>
    Buffer.from(crypto.getRandomValues(new Uint8Array(750))).toString('base64'),
  ),
});

async function againstSize(clerk: Actor): Promise<void> {
  const orders = [orderOf(1), orderOf(1000)];
  const pairs: string[][] = [];
  while (pairs.length < effort(SIZED_CLAIMS)) pairs.push(await Promise.all(orders.map(offerTask)));

  const [light, heavy]: [number[], number[]] = [[], []];
  for (const pair of pairs) {
    light.push(await time(() => claimThroughLib(clerk, at(pair, 0))));
    heavy.push(await time(() => claimThroughLib(clerk, at(pair, 1))));
  }
  const [small, large] = [median(light), median(heavy)];
  headline('claimVsCheckpointSize', large / small, `${ms(large)} at 1 MB, ${ms(small)} at 1 kB`);
}

export const claims: Section = async ({ cluster }) => {
  const url = await cluster.scratch();
  await inDatabase(url, async () => {
    const clerks = await hireClerks();
    await againstFloor(url, clerks);
    await againstSize(at(clerks));
  });
};
