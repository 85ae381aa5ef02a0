import { expect, test } from 'vitest';
import { describeFact } from './describe-fact';

const ann = { from: 'ann', fromName: 'Ann' };
const bob = { to: 'bob', toName: 'Bob' };

test.each([
  [{ type: 'announced', queue: 'support' }, 'created the task in the queue support'],
  [{ type: 'reassigned', actor: 'ann', ...ann, ...bob }, 'handed it over to Bob'],
  [{ type: 'reassigned', ...ann, ...bob }, 'reassigned it from Ann to Bob'],
  [{ type: 'reassigned', ...ann, to: null }, 'took it back from Ann'],
  [
    { type: 'reassigned', ...bob, granted: true },
    'assigned it to Bob, overriding the process’s rules',
  ],
  [
    { type: 'updated', changes: { priority: 75, dueAt: null } },
    'set the priority to 75 and removed the due date',
  ],
  [
    { type: 'updated', changes: { followUpAt: '2027-01-10T08:00:00Z' } },
    'snoozed it until 10 Jan 2027, 17:00',
  ],
  [{ type: 'refused', code: 'not_holder' }, 'could not complete it: somebody else held it'],
])('H1 %j reads "%s"', (fact, sentence) => {
  expect(describeFact({ actor: 'meg', ...fact }, { locale: 'en-GB', timeZone: 'Asia/Tokyo' })).toBe(
    sentence,
  );
});
