import { expect, test } from 'vitest';
import { Meter } from '../expressions/feel/core/meter';
import { fillTemplate } from './template';
import { environment } from './testing/forms';

const data = {
  who: 'Ann',
  lines: [{ item: 'pen', tags: ['a', 'b'] }, { item: 'ink' }],
  many: Array(200).fill(1),
};

test.each([
  ['=1.1 + 2.2', '3.3'],
  ['Hi {{who}}{{missing}}{{}}!', 'Hi Ann!'],
  ['{{#if who = "Ann"}}yes{{/if}}{{#if missing}}no{{/if}}', 'yes'],
  [
    '{{#loop lines}}{{item}}/{{parent.who}}{{#loop tags}}+{{this}}{{/loop}} {{/loop}}',
    'pen/Ann+a+b ink/Ann ',
  ],
  ['{{#loop lines}}\n- {{item}}\n{{/loop}}\nend', '- pen\n- ink\nend'],
  ['{{#loop who}}{{this}}{{/loop}}', 'Ann'],
  ['{{today()}}', '2030-06-15'],
  ['a{{1 +}}b', 'a {{⚠}} b'],
  [
    '{{#loop many}}{{#loop parent.many}}{{#loop parent.parent.many}}x{{/loop}}{{/loop}}{{/loop}}',
    ' {{⚠}} ',
  ],
])('%j gives %j', (template, text) => {
  expect(fillTemplate(template, data, environment, new Meter(100_000))).toBe(text);
});
