import fs from 'node:fs';
import { expect, test } from 'vitest';
import { settingsSchema } from './schema';
import { readSettings } from './settings';

test('with nothing set, or only blanks, it serves the demo on loopback', () => {
  expect(readSettings({ PORT: '', DATABASE_URL: ' ' })).toMatchObject({
    PUBLIC_URL: 'http://127.0.0.1:3000',
    DATA_DIR: `${process.cwd()}/.baton`,
    DEMO: true,
    TIME_ZONE: 'UTC',
  });
});

test.each([
  [{ DATABASE_URL: 'postgres://db/baton' }, { DEMO: false }],
  [{ DATABASE_URL: 'postgresql://db/baton', DEMO: 'TRUE' }, { DEMO: true }],
  [{ HOST: '0.0.0.0', PORT: '8080\r' }, { PUBLIC_URL: 'http://127.0.0.1:8080' }],
  [{ HOST: '::1' }, { PUBLIC_URL: 'http://[::1]:3000' }],
  [{ PUBLIC_URL: 'https://Tasks.Example.com:443/' }, { PUBLIC_URL: 'https://tasks.example.com' }],
])('%j gives %j', (given, expected) => {
  expect(readSettings(given)).toMatchObject(expected);
});

test.each([
  ['PORT', '70000'],
  ['PORT', 'eighty'],
  ['DEMO', 'perhaps'],
  ['TIME_ZONE', 'Europe/Atlantis'],
  ['ADMIN_TOKEN', 'short-secret'],
  ['DATABASE_URL', 'mysql://root:secret@db'],
  ['PUBLIC_URL', 'tasks.example.com'],
  ['PUBLIC_URL', 'https://example.com/tasks'],
])('%s=%s is refused by name, without repeating the value', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(
    new RegExp(`^Check the settings: ${name} must [^\n]+$`),
  );
  expect(() => readSettings({ [name]: value })).not.toThrow(value);
});

test('the manual lists every setting', () => {
  const manual = fs.readFileSync('docs/settings.md', 'utf8');
  expect(
    Object.keys(settingsSchema.shape).filter((name) => !manual.includes(`\`${name}\``)),
  ).toEqual([]);
});
