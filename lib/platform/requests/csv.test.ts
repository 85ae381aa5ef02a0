import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvResponse } from './csv';

test('reads a batch only when the client is ready for it, and stops when the client leaves', async () => {
  const progress = { batches: 0, isClosed: false };
  async function* batches() {
    try {
      while (progress.batches < 100) yield [{ n: ++progress.batches }];
    } finally {
      progress.isClosed = true;
    }
  }
  const reader = csvResponse('a.csv', ['n'], batches()).body!.getReader();
  const next = async () => Buffer.from((await reader.read()).value!).toString();
  expect([await next(), await next()]).toEqual(['\uFEFFn\r\n', '1\r\n']);
  await reader.cancel();
  expect(progress).toEqual({ batches: 1, isClosed: true });
});

test('text that a spreadsheet would run stays text, and numbers stay numbers', async () => {
  const formulas = ['=SUM(A1)', '+1', '-1', '@cmd', '\t=1', '=A1\n+A2'];
  const rows = [...formulas, -1, 'a "b", c'].map((cell) => ({ cell }));
  const text = await csvResponse('a.csv', ['cell'], [rows]).text();
  expect(Papa.parse(text, { delimiter: ',', skipEmptyLines: true }).data.flat()).toEqual([
    'cell',
    ...formulas.map((formula) => `'${formula}`),
    '-1',
    'a "b", c',
  ]);
});

test('a cell with a semicolon or a tab is quoted', async () => {
  const rows = [{ a: 'x;=1+1', b: 'x\t=1+1', c: 'plain', d: ['p;q'], e: null }];
  const text = await csvResponse('a.csv', ['a', 'b', 'c', 'd', 'e'], [rows]).text();
  expect(text.split('\r\n')[1]).toBe('"x;=1+1","x\t=1+1",plain,"p;q",');
});
