import { expect, test } from 'vitest';
import { shape } from '../testing/draw';
import { eventSub, properties, signal, start, sub } from '../testing/shapes';
import { play } from '../testing/simulation';
import { outcomeOf } from '../views';

const end = (name: string, note?: string) =>
  shape('endEvent', { name }, ...(note ? [properties({ note })] : []));

test('the outcome is the last end event of the process, once it has completed', async () => {
  const inner = sub('b -> deep', { deep: end('Inner') });
  const shapes = { early: end('Early'), late: end('Late\n again'), inner };
  const run = await play('start -> early; start -> a -> late; start -> inner', shapes);
  expect(outcomeOf(run.checkpoint)).toBe(null);
  expect(outcomeOf(run.do('a').do('b').checkpoint)).toBe('Late again');
});

test.each([
  [true, 'Stopped'],
  [false, 'Done'],
])('an event sub-process that interrupts (%s) leaves %s', async (interrupts, outcome) => {
  const side = eventSub('heard -> b -> stopped', {
    heard: start(signal('stop'), interrupts),
    stopped: end('Stopped'),
  });
  const run = (await play('start -> a -> done; side', { done: end('Done'), side })).do('heard');
  if (!interrupts) run.do('a');
  expect(outcomeOf(run.do('b').checkpoint)).toBe(outcome);
});

test.each([
  ['="Because " + why', 'Because rain'],
  ['Because ${why}', 'Because rain'],
  ['${missing}', null],
  ['=[why]', null],
])('the note %s gives %s, and the name shows no data', async (note, text) => {
  const run = await play('start -> done', { done: end('Lost ${why}', note) }, { why: 'rain' });
  expect(run.status).toBe('completed');
  expect(run.checkpoint.ending).toEqual({ outcome: 'Lost …', note: text });
});
