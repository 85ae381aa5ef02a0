import { setTimeout as sleep } from 'node:timers/promises';
import { noop } from 'es-toolkit';
import { singleton } from '@/lib/platform/basics/singleton';
import { logger } from '@/lib/platform/logging/logger';
import { database } from './database';
import { leaveLines, reachFront, type Crowded } from './lines';
import { sharePacket, withConnection } from './pool';
import { unbind } from './prisma-binding';
import { currentScope, scopes, type Scope, type Session } from './scope';
import { sqlState } from './sql-state';

const DEADLOCK = '40P01';
const ATTEMPTS = 5;

export const deadlocksSeen = singleton('deadlocks', () => ({ count: 0 }));

type Work<Value> = () => PromiseLike<Value>;

/**
 * Runs `work` in a transaction that `db()` and `query` join; inside another, in a savepoint.
 * After a deadlock or a wait in line the outermost runs again, so
 * keep other effects for `afterCommit`.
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
  const places = new Set<string>();
  for (let deadlocks = 0; ;) {
    try {
      return await withConnection(database().pool, (connection) =>
        runOutermost({ connection, state: 'open', places }, read, work),
      ).finally(() => leaveLines(places));
    } catch (error) {
      const line = (error as Crowded | null)?.crowdedLine;
      if (line) await reachFront(line, places);
      else if (sqlState(error) === DEADLOCK) await survive(error, ++deadlocks);
      else throw error;
    }
  }
}

/**
 * A transaction around a command that is otherwise a transaction by itself, and should cost no more
 * for it. A savepoint directly inside writes behind, so a failed write fails the whole envelope.
 */
export function envelope<Read, Value>(
  read: Work<Read>,
  work: (read: Read) => PromiseLike<Value>,
): Promise<Value> {
  return transactionFrom(read, (found) => {
    const scope = currentScope();
    if (scope) scope.isEnvelope = !scope.failsAlone;
    return work(found);
  });
}

/** Locks are taken in one order, so a deadlock is a fault to look into, though no caller sees it. */
async function survive(err: unknown, deadlocks: number): Promise<void> {
  deadlocksSeen.count++;
  if (deadlocks === ATTEMPTS) throw err;
  logger.warn({ err, attempt: deadlocks }, 'a transaction was in a deadlock, and runs again');
  await sleep(Math.random() * 20 * deadlocks);
}

/** For a transaction that takes as long as the data is large, such as a migration or a backup. */
export async function liftTimeouts(): Promise<void> {
  await currentScope()?.session.connection.query(
    'SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0',
  );
}

/** Starts `callback` after the outermost commit, or now outside a transaction. Nothing waits for it. */
export function afterCommit(callback: () => unknown): void {
  const scope = currentScope();
  if (scope) scope.afterCommit.push(callback);
  else void runLogged(callback);
}

async function runOutermost<Read, Value>(
  session: Session,
  read: Work<Read>,
  work: (read: Read) => PromiseLike<Value>,
): Promise<Value> {
  const { connection } = session;
  const scope: Scope = { session, failsAlone: false, afterCommit: [] };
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
  { session, afterCommit, isEnvelope }: Scope,
  work: Work<Value>,
): Promise<Value> {
  const connection = (): Session['connection'] => {
    if (session.state !== 'open') throw new Error('The surrounding transaction has ended.');
    return session.connection;
  };
  const sendBehind = (sql: string): void => {
    sharePacket(connection());
    connection().query(sql, (error) => {
      if (error) session.failure ??= error;
    });
  };
  const scope: Scope = { session, failsAlone: !isEnvelope, afterCommit: [] };
  sendBehind('SAVEPOINT nested');
  try {
    const value = await scopes.run(scope, work);
    if (isEnvelope) sendBehind('RELEASE nested');
    else await connection().query('RELEASE nested');
    for (const callback of scope.afterCommit) afterCommit.push(callback);
    return value;
  } catch (error) {
    if (session.state === 'open')
      await connection().query('ROLLBACK TO nested; RELEASE nested').catch(noop);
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
