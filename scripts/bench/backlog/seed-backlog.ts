import { range } from 'es-toolkit';
import { queryOnce } from '@/lib/platform/db/query';
import { transaction, liftTimeouts } from '@/lib/platform/db/transaction';
import { rebuildTallies } from '@/lib/oversight/tallies/update-tallies';
import { deployModel } from '../support/fixtures';
import { progress } from '../support/measure';
import { recordStages } from './checkpoints';
import { seedCompany } from './company';
import { drawOrdersSql, PROCESSES } from './draw-orders';
import { orderModel } from './order-model';
import { rowsSql } from './rows-sql';

const INDEXES = `
  SELECT indexrelid::regclass::text AS name, pg_get_indexdef(indexrelid) AS definition FROM pg_index
  WHERE indrelid::regclass::text IN ('instances', 'tasks', 'offers', 'task_texts', 'facts') AND NOT indisprimary`;

/** With no foreign keys, and no trigger but the one that writes offers. */
function load(sql: string): Promise<void> {
  return transaction(async () => {
    await liftTimeouts();
    await queryOnce("SET LOCAL session_replication_role = replica; SET LOCAL work_mem = '256MB'");
    await queryOnce('ALTER TABLE tasks ENABLE ALWAYS TRIGGER offers_2_add');
    await queryOnce(sql);
    await queryOnce('ALTER TABLE tasks ENABLE TRIGGER offers_2_add');
  });
}

/** Fills the open, migrated database with this many open tasks and twice as many closed ones. */
export async function seedBacklog(openTasks: number): Promise<void> {
  await seedCompany();
  for (const number of range(PROCESSES)) await deployModel(orderModel(number));
  const stages = await recordStages();

  const indexes = await queryOnce<{ name: string; definition: string }>(INDEXES);
  await queryOnce(`DROP INDEX ${indexes.map(({ name }) => name)}`);
  await queryOnce(`${drawOrdersSql(openTasks, new Date())}; ANALYZE orders, definitions`);
  for (const [name, sql] of Object.entries(rowsSql(stages))) {
    progress(`writing ${name}`);
    await load(sql);
  }
  await queryOnce(`DROP TABLE orders;
    SELECT setval('tasks_id_seq', max(id)) FROM tasks; SELECT setval('instances_id_seq', max(id)) FROM instances`);

  for (const { name, definition } of indexes) {
    progress(`building ${name}`);
    await queryOnce(definition);
  }
  progress('analysing and tallying');
  await queryOnce('VACUUM (ANALYZE)');
  await rebuildTallies();
  await queryOnce(
    'VACUUM (ANALYZE) open_tallies, audience_tallies, flow_tallies, completion_tallies',
  );
}
