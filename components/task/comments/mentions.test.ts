import { expect, test } from 'vitest';
import { mentionBeingTyped, splitAtMentions, stillMentioned } from './mentions';

const ann = { id: 'ann', name: 'Ann' };
const annLee = { id: 'lee', name: 'Ann Lee (R&D)' };

test.each([
  ['@', { start: 0, q: '' }],
  ['ask @Zo', { start: 4, q: 'Zo' }],
  ['ask\n@Zoë Mü', { start: 4, q: 'Zoë Mü' }],
  ['ann@example.com', null],
  ['@Ann Lee please', null],
  ['meet @ noon', null],
])('what is being mentioned at the end of %j', (text, expected) => {
  expect(mentionBeingTyped(text, text.length)).toEqual(expected);
});

test('the longest name wins, and names are not patterns', () => {
  expect(splitAtMentions('Hi @Ann Lee (R&D), @Ann!', [ann, annLee])).toEqual([
    'Hi ',
    '@Ann Lee (R&D)',
    ', ',
    '@Ann',
    '!',
  ]);
});

test('somebody whose name was deleted, or is only part of another, is not mentioned', () => {
  expect(stillMentioned('@Ann Lee (R&D) and @Annika', [ann, annLee])).toEqual([annLee]);
});
