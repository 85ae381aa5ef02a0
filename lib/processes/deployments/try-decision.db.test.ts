import { expect, test } from 'vitest';
import { cell, decision, dmn } from '@/engine/decisions/testing/dmn';
import { ok } from '@/lib/testing/api';
import { upload } from '@/lib/testing/models';
import { service, unique } from '@/lib/testing/people';

test('V1 an admin evaluates the latest version of a decision, and is told why it fails', async () => {
  const [system, id] = [await service(), unique('fee')];
  const deploy = (text) =>
    ok(
      system.post(
        '/deployments',
        upload({ 'fee.dmn': dmn(decision(id, cell('literalExpression', text))) }),
      ),
    );
  const evaluate = (variables?) => system.post(`/decisions/${id}/evaluate`, { variables });

  expect(await evaluate()).toMatchObject({ status: 404 });
  await deploy('price * 3');
  expect(await ok(evaluate({ price: 1.1 }))).toEqual({ value: 3.3 });
  expect(await ok(evaluate())).toEqual({ value: null });
  await deploy('assert(price, price > 5, "Too cheap")');
  expect(await evaluate({ price: 1.1 })).toMatchObject({
    status: 422,
    body: { code: 'evaluation_failed', detail: expect.stringContaining('Too cheap') },
  });
});
