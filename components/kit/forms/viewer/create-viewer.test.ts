// @vitest-environment jsdom
import { delay } from 'es-toolkit';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { filledForm } from '@/engine/forms/testing/form-arbitraries';
import { formOf, submit } from '@/engine/forms/testing/forms';
import { createViewer, type Viewer } from './create-viewer';

Element.prototype.scrollIntoView = () => {};

let viewer: Viewer | undefined;
afterEach(() => viewer?.destroy());

async function show(form, props: any = {}) {
  viewer?.destroy();
  props.data ??= {};
  viewer = await createViewer(document.body, {
    timeZone: 'Asia/Kolkata',
    serverTimeZone: 'Pacific/Kiritimati',
    locale: props.locale ?? 'en-GB',
    props: () => ({ schema: form.schema, ...props }),
  });
  await delay(0);
  return viewer;
}

async function type(index: number, value: string) {
  const input = document.querySelectorAll('input')[index]!;
  input.value = value;
  input.dispatchEvent(new Event('input', { bubbles: true }));
  await delay(5);
}

const text = (key, settings = {}) => ({ type: 'textfield', key, ...settings });

test('D3 the browser lets through exactly what the server accepts', async () => {
  await fc.assert(
    fc.asyncProperty(filledForm, async ({ components, entered, stored }) => {
      const form = formOf(...components);
      const data = { ...stored, ...entered };
      const outputs = await (await show(form, { data })).submit();
      if (outputs) expect(submit(form, outputs, data).errors).toBeUndefined();
      else expect(submit(form, JSON.parse(JSON.stringify(entered)), data).errors).toBeDefined();
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('D3 a read-only field is neither checked nor sent, also inside a read-only group', async () => {
  const validate = { required: true };
  const group = { type: 'group', readonly: '=true', components: [text('b', { validate })] };
  const form = formOf(text('a', { readonly: true, validate }), group, text('c'));
  expect(await (await show(form)).submit()).toEqual({ c: '' });
});

test('D3 a hidden value steers nothing, however long the chain', async () => {
  const after = (key, before) => text(key, { conditional: { hide: `=${before} != "y"` } });
  const form = formOf(text('a'), after('b', 'a'), after('c', 'b'), after('d', 'c'));
  const draft = { a: 'n', b: 'y', c: 'y', d: 'y' };
  expect(await (await show(form, { draft })).submit()).toEqual({ a: 'n' });
});

test('drafts are taken in until the person edits, and new data wherever they have not typed', async () => {
  const props = { data: { a: 'first', n: 1 }, draft: null as any, onChange: vi.fn() };
  const shown = await show(formOf(text('a'), { type: 'number', key: 'n' }), props);
  props.draft = { a: 'late draft' };
  await shown.refresh();
  expect(await shown.submit()).toEqual({ a: 'late draft', n: 1 });
  expect(props.onChange).not.toHaveBeenCalled();

  await type(0, 'typed');
  Object.assign(props, { data: { a: 'refetched', n: 2 }, draft: { a: 'stale' } });
  await shown.refresh();
  expect(await shown.submit()).toEqual({ a: 'typed', n: 2 });
  expect(props.onChange.mock.calls).toEqual([[{ a: 'typed' }]]);
});

test('a value that was typed stays, even if it is the one that was stored', async () => {
  const props = { data: { a: 'first' } };
  const shown = await show(formOf(text('a')), props);
  await type(0, 'other');
  await type(0, 'first');
  props.data = { a: 'corrected' };
  await shown.refresh();
  expect(await shown.submit()).toEqual({ a: 'first' });
});

test('a draft holds only what was typed, so it undoes no correction that came after it', async () => {
  const list = (path) => ({ type: 'dynamiclist', path, components: [text('iban'), text('note')] });
  const form = formOf(list('lines'), list('others'), text('payee'));
  const dataWith = (iban) => ({ lines: [{ iban }], others: [{ iban }], payee: iban });
  const props = { data: dataWith('wrong'), onChange: vi.fn() };
  await show(form, props);
  await type(1, 'Fine');
  const [draft] = props.onChange.mock.lastCall!;
  expect(draft).toEqual({ lines: [{ _row: 0, note: 'Fine' }] });

  expect(await (await show(form, { data: dataWith('right'), draft })).submit()).toEqual({
    lines: [{ _row: 0, iban: 'right', note: 'Fine' }],
    others: [{ _row: 0, iban: 'right', note: '' }],
    payee: 'right',
  });
});

test('any form comes back from its draft as it was left', async () => {
  await fc.assert(
    fc.asyncProperty(filledForm, async ({ components, entered, stored }) => {
      const form = formOf(text('remark'), ...components);
      const props = { data: stored, draft: entered, onChange: vi.fn() };
      const left = await show(form, props);
      await type(0, 'Typed');
      const outputs = await left.submit();
      const [draft] = props.onChange.mock.lastCall!;
      expect(await (await show(form, { data: stored, draft })).submit()).toEqual(outputs);
    }),
    { seed: 7, numRuns: 30 },
  );
});

test('a read-only amount follows its variable while the person types', async () => {
  const props = { data: { amount: 100 }, onChange: vi.fn() };
  const amount = { type: 'number', key: 'amount', readonly: true };
  const shown = await show(formOf(amount, text('note')), props);
  const note = document.querySelectorAll('input')[1]!;
  note.focus();
  await type(1, 'Fine');
  props.data = { amount: 9000 };
  await shown.refresh();
  expect(await shown.submit()).toEqual({ note: 'Fine' });
  expect(document.querySelector('input')!.value).toBe('9000');
  expect(document.activeElement).toBe(note);
  expect(props.onChange).toHaveBeenCalledOnce();
});

test("a draft's rows show the read-only values of the stored rows that they came from", async () => {
  const form = formOf({
    type: 'dynamiclist',
    path: 'lines',
    components: [text('item', { disabled: true }), text('note')],
  });
  const draft = { lines: [{ _row: 1, item: 'forged', note: 'kept' }] };
  const shown = await show(form, { data: { lines: [{ item: 'pen' }, { item: 'ink' }] }, draft });
  expect(document.querySelector('input')!.value).toBe('ink');
  expect(await shown.submit()).toEqual({ lines: [{ _row: 1, note: 'kept' }] });
});

test("a moment is shown and typed in the person's time zone", async () => {
  const moment = (key, timeSerializingFormat) => ({
    type: 'datetime',
    subtype: 'datetime',
    key,
    timeSerializingFormat,
  });
  const form = formOf(
    moment('a', 'utc_offset'),
    moment('b', 'utc_normalized'),
    moment('c', 'no_timezone'),
  );
  const shown = await show(form, { data: { a: '2030-01-01T20:00Z' } });
  expect(document.querySelector('input')!.value).toBe('2030-01-02T01:30');
  for (const index of [0, 1, 2]) await type(index, '2030-01-02T03:00');
  expect(await shown.submit()).toEqual({
    a: '2030-01-02T03:00+05:30',
    b: '2030-01-01T21:30Z',
    c: '2030-01-02T03:00',
  });
});

test.each([
  ['2030-04-03', 'Read as 3. April 2030.'],
  ['2030-04-13', undefined],
])('the date %s is spelt out if its day could be its month', async (date, note) => {
  await show(formOf({ type: 'datetime', key: 'on', subtype: 'date' }), { locale: 'de' });
  await type(0, date);
  expect(document.querySelector('input + p')?.textContent).toBe(note);
});

test("the server's errors go beside their fields, and the rest come back", async () => {
  const form = formOf({
    type: 'dynamiclist',
    path: 'lines',
    defaultRepetitions: 2,
    components: [text('a')],
  });
  const other = { path: 'other', message: 'Unknown.' };
  const shown = await show(form);
  expect(await shown.showErrors([other, { path: 'lines.1.a', message: 'Too dear.' }])).toEqual([
    other,
  ]);
  expect(document.activeElement).toBe(document.querySelectorAll('input')[1]);
  expect(document.activeElement!.closest('.fjs-form-field')!.textContent).toContain('Too dear.');
});

test('expression fields that feed each other do not hang the page', async () => {
  const next = (key, other) => ({ type: 'expression', key, expression: `=${other} + 1` });
  const form = formOf(next('a', 'b'), next('b', 'a'), { type: 'number', key: 'n' });
  const shown = await show(form, { data: { a: 0, b: 0, n: 1 } });
  await type(0, '2');
  expect(await shown.submit()).toEqual({ n: 2 });
});

test.each([
  ['en-GB', '1,200', 1200, 'Read as 1200.'],
  ['en-GB', '€ 12.50', 12.5, undefined],
  ['de-DE', '1.234,56', 1234.56, 'Read as 1234,56.'],
])(
  'in %s the number %s stays as typed, and is sent as it was read',
  async (locale, typed, n, note) => {
    const shown = await show(
      formOf({ type: 'number', key: 'n', appearance: { prefixAdorner: '€' } }),
      { locale },
    );
    await type(0, typed);
    expect(await shown.submit()).toEqual({ n });
    expect(document.querySelector('input')!.value).toBe(typed);
    expect(document.querySelector('[id$=-reading]')?.textContent).toBe(note);
  },
);

test.each([
  ['2.5', /more than one way/],
  ['2,5', /whole number/],
  ['12345678901234567891', /more digits/],
])('the number %s stops the submission, and is still there in the draft', async (typed, error) => {
  const form = formOf({ type: 'number', key: 'n', decimalDigits: 0 });
  const onChange = vi.fn();
  await show(form, { locale: 'de', onChange });
  await type(0, typed);
  const again = await show(form, { locale: 'de', draft: onChange.mock.lastCall![0] });
  expect(document.querySelector('input')!.value).toBe(typed);
  expect(await again.submit()).toBeNull();
  expect(document.querySelector('.fjs-form-field-error')!.textContent).toMatch(error);
});

test.each([
  [{ validate: { min: 0.125 } }, 'Enter 0,125 or more.'],
  [{ validate: { max: '0.0005' } }, 'Enter 0,0005 or less.'],
  [{ increment: '0.25' }, 'Enter a multiple of 0,25.'],
])('the limit %j is written as the person types numbers', async (limit, error) => {
  const shown = await show(formOf({ type: 'number', key: 'n', ...limit }), { locale: 'de' });
  await type(0, '0,1');
  expect(await shown.submit()).toBeNull();
  expect(document.querySelector('.fjs-form-field-error')!.textContent).toBe(error);
});

test('money has its cents, and no digit is rounded away', async () => {
  const money = (key) => ({
    type: 'number',
    key,
    readonly: true,
    appearance: { prefixAdorner: '€' },
  });
  const data = { a: 1212.5, b: 0.125, c: '12345678901234567891' };
  await show(formOf(money('a'), money('b'), { type: 'number', key: 'c' }), { data });
  const texts = [...document.querySelectorAll('input')].map(({ value }) => value);
  expect(texts).toEqual(['1,212.50', '0.125', data.c]);
});

test.each([
  ['en-GB', '€', '€1,212.50'],
  ['de-DE', '€', '1.212,50€'],
  ['de-CH', 'CHF', "CHF1'212.50"],
  ['de-DE', 'No.', 'No.1.212,5'],
])('in %s the prefix %s stands as in %s', async (locale, prefixAdorner, shown) => {
  const field = { type: 'number', key: 'n', readonly: true, appearance: { prefixAdorner } };
  await show(formOf(field), { data: { n: 1212.5 }, locale });
  const parts = [...document.querySelector('.baton-number')!.children];
  expect(
    parts
      .map((part) => (part as HTMLInputElement).value ?? part.textContent)
      .join('')
      .replace('’', "'"),
  ).toBe(shown);
});

test('a pattern that would backtrack for ever is checked at once', async () => {
  const form = formOf(text('a', { validate: { pattern: '^(a+)+$' } }));
  expect(await (await show(form, { data: { a: `${'a'.repeat(80)}!` } })).submit()).toBeNull();
});

test('V1 conditions, expressions and templates count as the server does', async () => {
  const form = formOf(
    text('a', { conditional: { hide: '=sum([1.1, 2.2]) > 3.3' } }),
    text('b', { readonly: '=floor(price * 100) != 1999' }),
    { type: 'expression', key: 'rounded', computeOn: 'change', expression: '=decimal(1.015, 2)' },
    {
      type: 'text',
      text: '{{rounded}} {{date and time("2030-01-01T00:00:00Z") - date and time("2030-01-01T00:00:00+02:00")}} {{now().timezone}}',
    },
  );
  const data = { price: 19.99, a: 'x', b: 'y' };
  const outputs = await (await show(form, { data })).submit();
  expect(submit(form, outputs, { price: 19.99 })).toEqual({ a: 'x', b: 'y', rounded: 1.02 });
  expect(document.querySelector('.baton-prose')!.textContent!.trim()).toBe(
    '1.02 PT2H Pacific/Kiritimati',
  );
});

test('errors wait for the first try, and then follow the typing', async () => {
  const shown = await show(formOf(text('a', { validate: { minLength: 3 } })));
  const error = () => document.querySelector('.fjs-form-field-error')?.textContent;
  await type(0, 'a');
  expect(error()).toBeUndefined();
  expect(await shown.submit()).toBeNull();
  expect(error()).toBe('Enter at least 3 characters.');
  await type(0, 'abc');
  expect(error()).toBeUndefined();
});

test('submitting waits for uploads, and one that fails says why and stops the submission', async () => {
  const uploadFile = async ({ name }) => {
    await delay(50);
    if (name === 'big.zip') throw new Error('It is too large.');
    return { id: '1', name, size: 3 };
  };
  const shown = await show(formOf({ type: 'filepicker', key: 'files', multiple: true }), {
    uploadFile,
  });
  const input = document.querySelector('input')!;
  Object.defineProperty(input, 'files', {
    value: ['a.pdf', 'big.zip'].map((name) => new File([], name)),
  });
  input.dispatchEvent(new Event('change', { bubbles: true }));

  expect(await shown.submit()).toBeNull();
  expect(document.querySelector('[role=alert]')!.textContent).toBe('big.zip: It is too large.');
  expect(await shown.submit()).toEqual({ files: [{ id: '1', name: 'a.pdf' }] });
});

test.each([
  '<img src="https://example.com/a.png">',
  '![a](https://example.com/a.png)',
  '[a](https://example.com) https://example.com ann@example.com',
  '**a** `b`\n\n# c',
  '=1 + 1',
  '{{1 + 1}} batonvalue0x',
])('the value %j stays text', async (value) => {
  const form = formOf(
    { type: 'text', text: '{{value}}' },
    { type: 'text', text: '=value' },
    { type: 'html', content: '<p>{{value}}</p>' },
    { type: 'radio', key: 'choice', valuesKey: 'options' },
  );
  await show(form, { data: { value, options: [value] } });
  const texts = [...document.querySelectorAll('.baton-prose')];
  expect(texts.map((element) => element.textContent!.trim())).toEqual([value, value, value]);
  expect(document.querySelectorAll('.baton-prose :not(p)')).toHaveLength(0);
  expect(document.querySelector('.fjs-inline-label')!.textContent).toBe(value.split('\n')[0]);
});

test("a value fills in a link's path but not its host, and no image comes from a host", async () => {
  const links =
    '[a](https://example.com/o/{{id}}) [b]({{id}}) [c](https://example.com{{id}}) [d](javascript:x)';
  const form = formOf(
    { type: 'text', text: `${links} ![logo](https://example.com/a.png)` },
    {
      type: 'html',
      content: '<p style="background:url(https://example.com)"><video src="https://example.com">',
    },
    { type: 'image', source: '=id' },
  );
  await show(form, { data: { id: 'https://other.example/?a' } });
  const hrefs = [...document.querySelectorAll('.baton-prose a')].map((link) =>
    link.getAttribute('href'),
  );
  expect(hrefs).toEqual(['https://example.com/o/https%3A%2F%2Fother.example%2F%3Fa']);
  expect(document.querySelectorAll('[src], .baton-prose [style]')).toHaveLength(0);
});
