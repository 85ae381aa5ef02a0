import { expect, test } from 'vitest';
import { badPaths, formOf, submit } from './testing/forms';

const text = (key, settings = {}) => ({ type: 'textfield', key, ...settings });
const hide = (condition) => ({ conditional: { hide: condition } });
const required = { validate: { required: true } };

test.each([{ readonly: true }, { disabled: true }, { readonly: '=locked' }, hide('=locked')])(
  'D3 a field or group with %j drops its value and is never required',
  (settings) => {
    const inGroup = { type: 'group', ...settings, components: [text('a', required)] };
    for (const form of [formOf(text('a', { ...settings, ...required })), formOf(inGroup)]) {
      expect(submit(form, { a: 5 }, { locked: true })).toEqual({});
      expect(submit(form, {}, { locked: true })).toEqual({});
    }
  },
);

test('V5 the default of a read-only field is stored, unless it has a value, or is hidden or disabled', () => {
  const currency = (settings) =>
    text('currency', { defaultValue: 'EUR', ...required, ...settings });
  const sent = { currency: 'XXX' };
  const inGroup = (settings) => ({ type: 'group', ...settings, components: [currency({})] });
  for (const field of [currency, inGroup]) {
    for (const readonly of [true, '=1 < 2']) {
      expect(submit(formOf(field({ readonly })), sent)).toEqual({ currency: 'EUR' });
      expect(submit(formOf(field({ readonly })), sent, { currency: 'USD' })).toEqual({});
    }
    expect(submit(formOf(field({ readonly: true, ...hide('=true') })), sent)).toEqual({});
    expect(submit(formOf(field({ disabled: true })), sent)).toEqual({});
  }
});

test('D3 conditions read accepted outputs, wherever the field stands', () => {
  const form = formOf(
    text('reason', { ...required, ...hide('=verdict != "no"') }),
    text('verdict'),
  );
  expect(badPaths(form, { verdict: 'no' }, { verdict: 'yes' })).toEqual(['reason']);
  expect(submit(form, { verdict: 'yes', reason: 'x' }, { verdict: 'no' })).toEqual({
    verdict: 'yes',
  });
});

test('D3 an untouched field counts as the viewer shows it', () => {
  const form = formOf(
    { type: 'checkbox', key: 'urgent' },
    text('why', { ...required, ...hide('=not(urgent)') }),
  );
  expect(submit(form, {})).toEqual({});
});

test('D3 a value sent for a read-only field steers no condition or limit', () => {
  const form = formOf(
    { type: 'number', key: 'total', readonly: true },
    text('approver', { ...required, ...hide('=total < 1000') }),
    { type: 'number', key: 'refund', validate: { max: '=total' } },
  );
  expect(badPaths(form, { total: 1, refund: 10 }, { total: 5000 })).toEqual(['approver']);
  expect(badPaths(form, { total: 99, refund: 10 }, { total: 5 })).toEqual(['refund']);
});

test('D3 a hidden value opens nothing, however long the chain', () => {
  const form = formOf(
    text('d', hide('=c != "y"')),
    text('c', hide('=b != "y"')),
    text('b', hide('=a != "y"')),
    text('a'),
  );
  const all = { a: 'y', b: 'y', c: 'y', d: 'y' };
  expect(submit(form, all)).toEqual(all);
  expect(submit(form, { ...all, a: 'n' })).toEqual({ a: 'n' });
});

test('D3 two hidden fields cannot open each other', () => {
  const form = formOf(text('a', hide('=b != "y"')), text('b', hide('=a != "y"')));
  expect(submit(form, { a: 'y', b: 'y' })).toEqual({});
});

test('D3 two fields that hide each other cannot get round being required', () => {
  const form = formOf(
    text('a', { ...required, ...hide('=b != ""') }),
    text('b', { ...required, ...hide('=a != ""') }),
  );
  expect(submit(form, { a: 'y' })).toEqual({ a: 'y' });
  expect(badPaths(form, { a: 'y', b: 'y' })).toEqual(['a', 'b']);
});

test('a condition that is not understood hides nothing', () => {
  expect(submit(formOf(text('a', hide('=)('))), { a: 'x' })).toEqual({ a: 'x' });
});

test('conditions read names with spaces, and the time that the engine is told', () => {
  const form = formOf(
    text('Final verdict'),
    text('a', hide('=Final verdict = "no" and today().year = 2030')),
  );
  expect(submit(form, { 'Final verdict': 'no', a: 'x' })).toEqual({ 'Final verdict': 'no' });
});

test('expression fields are computed by the server, in any order, and steer conditions', () => {
  const form = formOf(
    { type: 'expression', key: 'gross', expression: '=net * 2' },
    { type: 'expression', key: 'net', expression: '=count * 10' },
    { type: 'expression', key: 'visits', expression: '=visits + 1', computeOn: 'presubmit' },
    { type: 'number', key: 'count' },
    text('why', { ...required, ...hide('=gross < 100') }),
  );
  expect(submit(form, { count: 2, gross: 1 }, { visits: 1 })).toEqual({
    count: 2,
    net: 20,
    gross: 40,
    visits: 2,
  });
  expect(badPaths(form, { count: 9, gross: 1 })).toEqual(['why']);
});
