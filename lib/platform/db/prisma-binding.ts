import { PrismaPg } from '@prisma/adapter-pg';
import { noop } from 'es-toolkit';
import pg from 'pg';
import { singleton } from '@/lib/platform/basics/singleton';
import { database } from './database';
import { PrismaClient } from './generated/client';
import { withConnection } from './pool';

// Prisma's interactive transactions hide their connection and cost more than a claim does. So
// `transaction` holds the connection, and borrows a Prisma client that is pointed at it. One client
// for all would not do: it merges lookups made in the same tick, across transactions.

/** A Prisma client, and the connection that it uses for now. */
export interface Binding {
  client: PrismaClient;
  connection: pg.PoolClient | null;
}

/** Prisma wraps a nested write in a transaction, which must not end ours. */
const AS_SAVEPOINT = new Map([
  ['BEGIN', 'SAVEPOINT prisma'],
  ['COMMIT', 'RELEASE prisma'],
  ['ROLLBACK', 'ROLLBACK TO prisma; RELEASE prisma'],
]);

const spare = singleton('spareBindings', (): Binding[] => []);

export function pooledClient(): PrismaClient {
  return singleton('prisma', () =>
    createClient({
      query: (config) => withConnection(database().pool, (connection) => connection.query(config)),
      connect: () => database().pool.connect(),
    }),
  );
}

export function bind(connection: pg.PoolClient): Binding {
  const binding = spare.pop() ?? createBinding();
  binding.connection = connection;
  return binding;
}

export function unbind(binding: Binding): void {
  binding.connection = null;
  spare.push(binding);
}

function createBinding(): Binding {
  const query = async (config: pg.QueryConfig): Promise<unknown> => {
    if (!binding.connection) throw new Error('The transaction has ended: await every query in it.');
    return binding.connection.query(AS_SAVEPOINT.get(config.text) ?? config);
  };
  const connect = async (): Promise<object> => ({
    query,
    on: noop,
    removeListener: noop,
    release: noop,
  });
  const binding: Binding = { client: createClient({ query, connect }), connection: null };
  return binding;
}

function createClient(route: {
  query(config: pg.QueryConfig): Promise<unknown>;
  connect(): Promise<object>;
}): PrismaClient {
  return new PrismaClient({
    adapter: new PrismaPg(Object.assign(new pg.Pool(), route)),
    transactionOptions: { maxWait: 30_000, timeout: 120_000 },
    errorFormat: 'minimal',
  });
}
