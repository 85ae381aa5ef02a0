import type pg from 'pg';
import { singleton } from '@/lib/platform/basics/singleton';
import { database } from './database';
import { withConnection } from './pool';
import { currentScope } from './scope';

/** Each connection keeps a plan for each name, so SQL that is put together must not run away. */
const MOST_PREPARED = 1000;

const names = singleton('statementNames', () => new Map<string, string>());

export function prepared(sql: string, values: unknown[]): pg.QueryConfig {
  if (!names.has(sql) && names.size < MOST_PREPARED) names.set(sql, `s${names.size}`);
  return { name: names.get(sql), text: sql, values };
}

/**
 * Runs a prepared statement, in the surrounding transaction if there is one.
 * An int8 comes back as a string, and a timestamptz as an ISO string.
 */
export function query<Row = unknown>(sql: string, values: unknown[] = []): Promise<Row[]> {
  return run(prepared(sql, values));
}

/** Like `query`, but planned afresh for these values. */
export function queryOnce<Row = unknown>(sql: string, values: unknown[] = []): Promise<Row[]> {
  return run({ text: sql, values });
}

async function run<Row>(config: pg.QueryConfig): Promise<Row[]> {
  const scope = currentScope();
  const result = await (scope
    ? scope.session.connection.query(config)
    : withConnection(database().pool, (connection) => connection.query(config)));
  return result.rows;
}
