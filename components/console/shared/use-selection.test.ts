import { expect, test } from 'vitest';
import { stillSelected } from './use-selection';

const task = (id: string, version = 1): any => ({ id, version });

test('a selection takes the versions in the list, and drops what a whole list lacks', () => {
  const [selected, listed] = [
    [task('1'), task('2')],
    [task('2', 5), task('3')],
  ];
  expect(stillSelected(selected, listed, false)).toEqual([task('2', 5)]);
  expect(stillSelected(selected, listed, true)).toEqual([task('1'), task('2', 5)]);
});
