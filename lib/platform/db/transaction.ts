import { setTimeout as sleep } from 'node:timers/promises';
import { noop } from 'es-toolkit';
import type pg from 'pg';
import { logger } from '@/lib/platform/logging/logger';
import { database } from './database';
import { sharePacket, withConnection } from './pool';
import { unbind } from './prisma-binding';
import { currentScope, scopes, type Scope, type Session } from './scope';
import { sqlState } from './sql-state';

const DEADLOCK = '40P01';
const ATTEMPTS = 5;

type Work<Value> = () => PromiseLike<Value>;

/**
 * Runs `work` in a transaction that `db()` and `query` join; inside another, in a savepoint.
 * After a deadlock the outermost runs again, so keep other effects for `afterCommit`.
 */
export function transaction<Value>(work: Work<Value>): Promise<Value> {
  return transactionFrom(async () => {}, work);
}

/**
 * A `transaction` whose opening reads go out with its BEGIN, which spares a round trip. `read` must
 * change nothing, since the BEGIN may yet fail.
 */
export async function transactionFrom<Read, Value>(
  read: Work<Read>,
  work: (read: Read) => PromiseLike<Value>,
): Promise<Value> {
  const parent = currentScope();
  if (parent) return takeTurn(parent, async () => work(await read()));
  for (let attempt = 1; ; attempt++) {
    try {
      return await withConnection(database().pool, (connection) =>
        runOutermost(connection, read, work),
      );
    } catch (error) {
      if (attempt === ATTEMPTS || sqlState(error) !== DEADLOCK) throw error;
      await sleep(Math.random() * 20 * attempt);
    }
  }
}

/** Starts `callback` after the outermost commit, or now outside a transaction. Nothing waits for it. */
export function afterCommit(callback: () => unknown): void {
  const scope = currentScope();
  if (scope) scope.afterCommit.push(callback);
  else void runLogged(callback);
}

async function runOutermost<Read, Value>(
  connection: pg.PoolClient,
  read: Work<Read>,
  work: (read: Read) => PromiseLike<Value>,
): Promise<Value> {
  const session: Session = { connection, state: 'open' };
  const scope: Scope = { session, isSavepoint: false, afterCommit: [] };
  let value: Value;
  try {
    sharePacket(connection);
    const [, found] = await Promise.all([connection.query('BEGIN'), scopes.run(scope, read)]);
    value = await scopes.run(scope, work, found);
    if (session.failure) throw session.failure;
  } catch (error) {
    end(session, 'failed');
    await connection.query('ROLLBACK').catch(noop);
    throw session.failure ?? error;
  }
  end(session, 'finished');
  // PostgreSQL answers the COMMIT of a transaction in which a statement failed with ROLLBACK.
  const { command } = await connection.query('COMMIT').catch((error) => {
    throw session.failure ?? error;
  });
  if (command !== 'COMMIT') {
    throw session.failure ?? new Error('Rolled back: a statement in the transaction failed.');
  }
  for (const callback of scope.afterCommit) void runLogged(callback);
  return value;
}

function end(session: Session, state: Session['state']): void {
  session.state = state;
  if (session.prisma) unbind(session.prisma);
}

/** Savepoints are a stack, so those begun side by side run one after the other. */
function takeTurn<Value>(parent: Scope, work: Work<Value>): Promise<Value> {
  const result = Promise.resolve(parent.lastSavepoint).then(() => runSavepoint(parent, work));
  parent.lastSavepoint = result.catch(noop);
  return result;
}

async function runSavepoint<Value>(
  { session, afterCommit }: Scope,
  work: Work<Value>,
): Promise<Value> {
  const send = async (sql: string): Promise<unknown> => {
    if (session.state !== 'open') throw new Error('The surrounding transaction has ended.');
    return session.connection.query(sql);
  };
  const scope: Scope = { session, isSavepoint: true, afterCommit: [] };
  await send('SAVEPOINT nested');
  try {
    const value = await scopes.run(scope, work);
    await send('RELEASE nested');
    for (const callback of scope.afterCommit) afterCommit.push(callback);
    return value;
  } catch (error) {
    await send('ROLLBACK TO nested; RELEASE nested').catch(noop);
    throw error;
  }
}

async function runLogged(callback: () => unknown): Promise<void> {
  try {
    await callback();
  } catch (err) {
    logger.error({ err }, 'work after a commit failed');
  }
}
