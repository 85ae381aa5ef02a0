import { setImmediate as nextTurn } from 'node:timers/promises';
import type pg from 'pg';
import { singleton } from '@/lib/platform/basics/singleton';
import { database } from './database';
import { endsConnection, sharePacket, withConnection } from './pool';
import { prepared, query } from './query';
import { currentScope } from './scope';

interface Batch {
  reads: pg.QueryConfig[];
  answers: Promise<(pg.QueryResult | Error)[]>;
}

const gathering = singleton('readsByKey', (): { batch?: Batch } => ({}));

/**
 * `query` for a read by key. Outside a transaction, those of one turn of the event loop share a
 * connection and a packet, so none may be slow or wait for a lock.
 */
export async function queryByKey<Row>(sql: string, values: unknown[]): Promise<Row[]> {
  if (currentScope()) return query(sql, values);
  const { reads, answers } = (gathering.batch ??= openBatch());
  const place = reads.push(prepared(sql, values)) - 1;
  const answer = (await answers)[place];
  if (answer instanceof Error) throw answer;
  return answer?.rows ?? [];
}

function openBatch(): Batch {
  const reads: pg.QueryConfig[] = [];
  const answers = nextTurn().then(() => {
    gathering.batch = undefined;
    return withConnection(database().pool, (connection) => {
      sharePacket(connection);
      return Promise.all(reads.map((read) => connection.query(read).catch(keepToItself)));
    });
  });
  return { reads, answers };
}

/** One caller's bad value is no error for the others. */
function keepToItself(error: Error): Error {
  if (endsConnection(error)) throw error;
  return error;
}
