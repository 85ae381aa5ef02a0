import pg from 'pg';
import { queryOnce } from '@/lib/platform/db/query';
import type { Table } from './read-tables';

const FOREIGN_KEYS = `
  SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS off,
    format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS on
  FROM pg_constraint
  WHERE contype = 'f' AND connamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())`;

/**
 * Runs `work` with no foreign keys, so that tables load in any order, and no triggers, whose rows
 * are in the backup already. Putting the keys back checks them. The tables' owner may do all this;
 * `session_replication_role` would take a superuser.
 */
export async function withoutRules(tables: Table[], work: () => Promise<void>): Promise<void> {
  const switches = [
    ...(await queryOnce<{ off: string; on: string }>(FOREIGN_KEYS)),
    ...tables.map(({ name }) => ({
      off: `ALTER TABLE ${pg.escapeIdentifier(name)} DISABLE TRIGGER USER`,
      on: `ALTER TABLE ${pg.escapeIdentifier(name)} ENABLE TRIGGER USER`,
    })),
  ];
  await queryOnce(switches.map(({ off }) => off).join(';'));
  await work();
  await queryOnce(switches.map(({ on }) => on).join(';'));
}
