import { expect, onTestFinished, test, vi } from 'vitest';
import * as terminal from '../io/terminal';
import { askValue } from './ask-value';

/** The value that is taken, from answers that are typed until one is. */
function answer(component, typed: string[], { locale = 'en', options = [] as any[] } = {}) {
  const said = vi.spyOn(terminal, 'say').mockImplementation(() => {});
  onTestFinished(() => said.mockRestore());
  const prompt = async () => typed.shift() ?? expect.unreachable('Nothing was taken.');
  return askValue(prompt, { component, label: 'Field', current: null, options, locale });
}

test.each([
  ['en', ['2.5'], 2.5],
  ['en', ['1,200'], 1200],
  ['en', ['2,5', '1.23457E+11', '12345678901234567890', '0x10', '-3'], -3],
  ['de', ['2.5', '1.234,56'], 1234.56],
])('in %s, of the numbers %j, %d is taken', async (locale, typed, expected) => {
  expect(await answer({ type: 'number', key: 'n' }, typed, { locale })).toBe(expected);
});

test.each([
  [['Low', 'High'], '2', 'High'],
  [['0', '1', '2', '3'], '2', '2'],
])('among %j, typing %s chooses %s', async (labels, typed, expected) => {
  const options = labels.map((label) => ({ label, value: label }));
  expect(await answer({ type: 'radio', key: 'r' }, [typed], { options })).toBe(expected);
});
