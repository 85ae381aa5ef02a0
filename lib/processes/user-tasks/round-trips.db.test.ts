import pg from 'pg';
import { afterEach, expect, test, vi } from 'vitest';
import { ok } from '@/lib/testing/api';
import { startLine } from '@/lib/testing/models';
import { team } from '@/lib/testing/people';

afterEach(() => vi.restoreAllMocks());

/** How often the driver has to wait for an answer before it sends more. */
async function countRoundTrips(work) {
  const send = pg.Client.prototype.query;
  let trips = 0;
  let isWaiting = false;
  const spy = vi.spyOn(pg.Client.prototype, 'query').mockImplementation(function (
    this: any,
    ...given
  ) {
    // Hints about earlier changes go out meanwhile, which may open a connection.
    if (!isWaiting && !/pg_notify|SET TIME ZONE/.test(given[0].text ?? given[0])) {
      trips++;
      isWaiting = true;
      this.connection.once('readyForQuery', () => (isWaiting = false));
    }
    return (send as any).apply(this, given);
  });
  await work();
  spy.mockRestore();
  return trips;
}

test.each([
  [3, {}],
  [4, { 'idempotency-key': 'once' }],
])(
  'a completion takes %i round trips after its caller is known, with %j',
  async (trips, headers) => {
    const { ann, system, group } = await team();
    const steps = ['review', 'approve'].map((id) => ({ id, candidateGroups: group }));
    const { task } = await startLine(system, steps);
    await ok(ann.command(task, 'claim'));
    let answer;
    const complete = async () =>
      (answer = await ok(ann.post(`/tasks/${task.id}/complete`, {}, headers)));
    expect(await countRoundTrips(complete)).toBe(1 + trips);
    expect(await ok(ann.get(`/tasks/${task.id}`))).toMatchObject(answer);
  },
);
