import { beforeEach, expect, test, vi } from 'vitest';
import { db } from './client';
import { listen, notify } from './notifications';
import { query, queryOnce } from './query';
import { queryByKey } from './query-by-key';
import { sqlState } from './sql-state';
import { onPostgres, reopenDatabase } from './testing/test-database';
import {
  afterCommit,
  envelope,
  transaction,
  transactionFrom,
  liftTimeouts,
  deadlocksSeen,
} from './transaction';
import { writeBehind } from './write-behind';

await queryOnce(
  'CREATE TABLE notes (id int PRIMARY KEY, parent int REFERENCES notes INITIALLY DEFERRED)',
);
beforeEach(() => query('DELETE FROM notes'));

const add = (id: number) => query('INSERT INTO notes VALUES ($1)', [id]);
const ids = async () =>
  (await query<{ id: number }>('SELECT id FROM notes ORDER BY id')).map((row) => row.id);
const failing = (work: () => Promise<unknown>) =>
  transaction(async () => {
    await work();
    throw new Error('undo');
  });

test('Prisma and query share the transaction, and roll back together', async () => {
  const attempt = failing(async () => {
    await add(1);
    await db().$executeRaw`INSERT INTO notes SELECT id + 1 FROM notes`;
    expect(await ids()).toEqual([1, 2]);
  });
  await expect(attempt).rejects.toThrow('undo');
  expect(await ids()).toEqual([]);
});

test("a transaction of Prisma's own does not commit the surrounding one", async () => {
  const attempt = failing(() =>
    (db() as any).$transaction([db().$executeRaw`INSERT INTO notes VALUES (1)`]),
  );
  await expect(attempt).rejects.toThrow('undo');
  expect(await ids()).toEqual([]);
});

test('a failed savepoint undoes only its own rows and callbacks, also beside another', async () => {
  const called: number[] = [];
  const note = (id: number) => async () => {
    await add(id);
    afterCommit(() => called.push(id));
  };
  await transaction(async () => {
    await Promise.allSettled([failing(note(1)), transaction(note(2)), failing(note(3))]);
    expect(called).toEqual([]);
  });
  expect(await ids()).toEqual([2]);
  expect(called).toEqual([2]);
});

test('a branch that outlives its failed transaction writes nothing', async () => {
  let branch!: Promise<unknown>;
  await failing(
    async () => (
      (branch = add(1)
        .then(() => add(2))
        .catch(String)),
      undefined
    ),
  ).catch(String);
  expect(await branch).toContain('transaction failed');
  expect(await ids()).toEqual([]);
});

test('a COMMIT that fails is an error', async () => {
  const callback = vi.fn();
  const deferred = transaction(async () => {
    await query('INSERT INTO notes VALUES (1, 99)');
    afterCommit(callback);
  });
  await expect(deferred).rejects.toMatchObject({ code: '23503' });
  const swallowed = transaction(async () => {
    await add(1);
    await add(1).catch(() => afterCommit(callback));
  });
  await expect(swallowed).rejects.toThrow('Rolled back');
  expect(await ids()).toEqual([]);
  expect(callback).not.toHaveBeenCalled();
});

test('errors have the same code through Prisma, and leave the connection usable', async () => {
  await add(1);
  expect(await add(1).catch(sqlState)).toBe('23505');
  expect(await db().$executeRaw`INSERT INTO notes VALUES (1)`.catch(sqlState)).toBe('23505');
  await expect(query('SELEC')).rejects.toMatchObject({ code: '42601' });
  await add(2);
  expect(await ids()).toEqual([1, 2]);
});

test('statements begun side by side each get their own answer or error', async () => {
  const divide = (by: number) => query('SELECT 12 / $1::int AS n', [by]).catch(sqlState);
  const attempt = failing(async () => {
    const answers = await Promise.all([divide(1), divide(2), divide(0), divide(3)]);
    expect(answers).toEqual([[{ n: 12 }], [{ n: 6 }], '22012', '25P02']);
  });
  await expect(attempt).rejects.toThrow('undo');
  expect(await divide(4)).toEqual([{ n: 3 }]);
});

test('look-ups made together each get their own answer or error', async () => {
  const divide = (by: number) => queryByKey('SELECT 24 / $1::int AS n', [by]).catch(sqlState);
  expect(await Promise.all([1, 0, 3].map(divide))).toEqual([[{ n: 24 }], '22012', [{ n: 8 }]]);
});

test('a look-up in a transaction sees its writes, and one beside it does not', async () => {
  const find = () => queryByKey('SELECT id FROM notes WHERE id = $1', [1]);
  const inside = failing(async () => {
    await add(1);
    expect(await find()).toEqual([{ id: 1 }]);
  });
  const [outside] = await Promise.all([find(), expect(inside).rejects.toThrow('undo')]);
  expect(outside).toEqual([]);
});

test('the opening read is part of the transaction', async () => {
  const read = () => query('SELECT txid_current() AS id');
  const [first, second] = await transactionFrom(read, async (first) => [first, await read()]);
  expect(first).toEqual(second);
  const work = vi.fn();
  const refused = transactionFrom(() => query('SELECT 1 / 0'), work);
  await expect(refused).rejects.toMatchObject({ code: '22012' });
  expect(work).not.toHaveBeenCalled();
});

const addBehind = (id: unknown, onCommitted?: () => void) =>
  writeBehind('INSERT INTO notes VALUES ($1) RETURNING id', [id], onCommitted);

test('a write left behind is seen by later statements, and gives its rows once committed', async () => {
  const onCommitted = vi.fn();
  await transaction(async () => {
    await addBehind(1, onCommitted);
    expect(await ids()).toEqual([1]);
    await addBehind(2, onCommitted);
    expect(onCommitted).not.toHaveBeenCalled();
  });
  expect(onCommitted.mock.calls).toEqual([[[{ id: 1 }]], [[{ id: 2 }]]]);
  expect(await ids()).toEqual([1, 2]);
});

test.each([
  ['the commit', async () => {}],
  ['another such write', () => writeBehind('DELETE FROM notes WHERE id = $1', [7])],
  ['a read', ids],
  ['a savepoint', () => transaction(ids).catch(String)],
])('a failed write left behind is the error of its transaction, before %s', async (_, next) => {
  const onCommitted = vi.fn();
  const twice = transaction(async () => {
    await addBehind(1, onCommitted);
    await addBehind(1);
    await next();
  });
  await expect(twice).rejects.toMatchObject({ code: '23505' });
  expect(onCommitted).not.toHaveBeenCalled();
  expect(await ids()).toEqual([]);
  await next();
});

test('a write left behind with a value that the driver refuses commits nothing', async () => {
  const refused = transaction(async () => {
    await add(1);
    return writeBehind('SELECT $1::json', [{ id: 2n }]);
  });
  await expect(refused).rejects.toThrow('BigInt');
  expect(await ids()).toEqual([]);
});

test('in an envelope a refused command is undone alone, and a failed write undoes all', async () => {
  const refusing = () => failing(() => addBehind(2)).catch(String);
  await envelope(ids, async () => {
    await transaction(() => addBehind(1));
    await refusing();
    await addBehind(3);
  });
  expect(await ids()).toEqual([1, 3]);

  const twice = envelope(ids, async () => {
    await add(4);
    await transaction(() => addBehind(1));
  });
  await expect(twice).rejects.toMatchObject({ code: '23505' });
  expect(await ids()).toEqual([1, 3]);
});

test('in a savepoint, such a write fails the savepoint alone', async () => {
  await transaction(async () => {
    await addBehind(1);
    expect(await transaction(() => addBehind(1)).catch(sqlState)).toBe('23505');
  });
  expect(await ids()).toEqual([1]);
});

test('int8 and timestamptz come back as strings, and large values whole', async () => {
  const text = 'é'.repeat(3_000_000);
  const row = { id: '9007199254740993', at: '2030-01-02T03:04:05.678Z', text };
  const sql = 'SELECT $1::int8 AS id, $2::timestamptz AS at, $3::text AS text';
  expect(await query(sql, [row.id, new Date(row.at), text])).toEqual([row]);
});

test('commits survive a restart', async () => {
  await add(1);
  await reopenDatabase();
  expect(await db().$queryRaw`SELECT id FROM notes`).toEqual([{ id: 1 }]);
});

test('only a committed notification is heard', async () => {
  const heard: string[] = [];
  const stop = await listen('Notes', (payload) => heard.push(payload));
  await failing(async () => notify('Notes', 'undone')).catch(() => {});
  await transaction(async () => notify('Notes', 'kept'));
  await vi.waitFor(() => expect(heard).toEqual(['kept']), 30_000);
  stop();
});

test.runIf(onPostgres).each([query, writeBehind])('a deadlock is retried (%#)', async (write) => {
  await Promise.all([add(1), add(2)]);
  const lock = (id: number) => db().$executeRaw`UPDATE notes SET parent = NULL WHERE id = ${id}`;
  let locks = 0;
  const cross = (first: number, second: number) =>
    transaction(async () => {
      await lock(first);
      locks++;
      await vi.waitUntil(() => locks >= 2, 30_000);
      await write('UPDATE notes SET parent = NULL WHERE id = $1', [second]);
    });
  await Promise.all([cross(1, 2), cross(2, 1)]);
  expect([locks, deadlocksSeen.count]).toEqual([3, 1]);
  deadlocksSeen.count = 0;
});

test.runIf(onPostgres)('a session has timeouts, which a transaction can lift', async () => {
  const limits = async () =>
    query(`SELECT name FROM pg_settings WHERE setting <> '0'
      AND name IN ('lock_timeout', 'statement_timeout', 'idle_in_transaction_session_timeout')`);
  expect(await transaction(() => liftTimeouts().then(limits))).toEqual([]);
  expect(await limits()).toHaveLength(3);
});

test.runIf(onPostgres)(
  'the pool and the listener come back after their connections are cut',
  async () => {
    const [handler, onReconnect] = [vi.fn(), vi.fn()];
    await listen('cut', handler, onReconnect);
    const cut = transaction(async () => {
      await add(1);
      await query(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                 WHERE datname = current_database() AND pid <> pg_backend_pid()`);
      await query('SELECT pg_terminate_backend(pg_backend_pid())');
    });
    await expect(cut).rejects.toThrow();
    await vi.waitFor(() => expect(onReconnect).toHaveBeenCalled(), 30_000);
    expect(await ids()).toEqual([]);
    notify('cut', 'again');
    await vi.waitFor(() => expect(handler).toHaveBeenCalledWith('again'), 30_000);
  },
);
