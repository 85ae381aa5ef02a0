import { expect, test } from 'vitest';
import { localPath } from './local-path';

test('keeps a deep link whole', () => {
  expect(localPath('/tasks/7?view=offered&q=a%20b')).toBe('/tasks/7?view=offered&q=a%20b');
});

test.each([
  'https://elsewhere.example/',
  '//elsewhere.example',
  '/\\elsewhere.example',
  '/.//elsewhere.example',
  'javascript:alert(1)',
  '/sign-in?next=/',
  undefined,
  ['/a', '/b'],
])('goes home instead of to %j', (target) => expect(localPath(target)).toBe('/'));
