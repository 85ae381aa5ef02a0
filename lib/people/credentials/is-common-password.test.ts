import { expect, test } from 'vitest';
import { isCommonPassword } from './is-common-password';

test.each([
  '12345678',
  'Password1',
  'P@ssw0rd',
  'qwertyuiop',
  'iloveyou',
  '00000000',
  '87654321',
  'abcdefgh',
  '12341234',
  'passwordpassword',
  '１２３４５６７８',
  'password ',
  '        ',
  'Ann.Marie.Lee',
])('refuses "%s"', async (password) => {
  expect(await isCommonPassword(password, 'ann.marie.lee')).toBe(true);
});

test.each(['a long passphrase', 'kq7m-x2vd-9hta', 'пять синих чайников'])(
  'takes "%s"',
  async (password) => {
    expect(await isCommonPassword(password, 'ann')).toBe(false);
  },
);
