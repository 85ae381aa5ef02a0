import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { lineModel } from '@/lib/testing/line-model';
import { createPerson, httpApi, openTasks, startLine } from '@/scripts/testing/http-api';
import { baton, type Server } from '@/scripts/testing/run-baton';
import {
  embeddedDatabase,
  postgresServer,
  scratchFolder,
  serverForTest,
} from './testing/resources';

beforeAll(() => baton(['build']));

const adminOf = ({ url, adminToken }: Server) => httpApi(url, adminToken);
const outcome = (code: number, stream: 'stdout' | 'stderr', text: string) => ({
  code,
  [stream]: expect.stringContaining(text),
});

async function canSignIn({ url }: Server, username: string, password: string) {
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const { headers } = await fetch(`${url}/api/auth/callback/password`, {
    method: 'POST',
    headers: {
      cookie: csrf.headers
        .getSetCookie()
        .map((cookie) => cookie.split(';')[0])
        .join('; '),
    },
    body: new URLSearchParams({ ...(await csrf.json()), username, password }),
    redirect: 'manual',
  });
  return headers.getSetCookie().some((cookie) => cookie.startsWith('baton.session='));
}

test('help, wrong usage and failure each have their exit code', async () => {
  expect(await baton(['--help'])).toMatchObject(outcome(0, 'stdout', 'restore <file>'));
  expect(await baton(['bakup'])).toMatchObject(outcome(2, 'stderr', 'Did you mean backup'));
  expect(await baton(['work'])).toMatchObject(outcome(1, 'stderr', 'BATON_TOKEN'));
  expect(await baton(['work', '--token=any', '--url=localhost:3000'])).toMatchObject(
    outcome(1, 'stderr', 'must start with http'),
  );
  const DATA_DIR = path.join(scratchFolder(), 'mistyped');
  expect(await baton(['backup'], { DATA_DIR })).toMatchObject(
    outcome(1, 'stderr', 'There is no database'),
  );
});

test('deploy sends a folder, and says what is wrong with a file', async () => {
  const server = await serverForTest(await embeddedDatabase());
  const folder = scratchFolder();
  const files = lineModel('leave', [{ id: 'ask', form: [{ type: 'textfield', key: 'why' }] }]);
  for (const [name, text] of Object.entries({ ...files, 'notes.txt': '' }))
    fs.writeFileSync(path.join(folder, name), text);
  const deploy = (...args: string[]) => baton(['deploy', folder, ...args], server.variables);

  expect(await deploy('--dry-run')).toMatchObject(outcome(0, 'stdout', 'leave would be deployed'));
  expect(await deploy()).toMatchObject(outcome(0, 'stdout', 'leave deployed as version 1'));
  expect(await deploy()).toMatchObject(outcome(0, 'stdout', 'leave is unchanged'));
  fs.writeFileSync(path.join(folder, 'broken.bpmn'), '<html/>');
  expect(await deploy()).toMatchObject(outcome(1, 'stderr', 'error: broken.bpmn'));
  expect(await deploy('--token=old')).toMatchObject(outcome(1, 'stderr', 'not accept this token'));
  await server.stop();
  expect(await deploy()).toMatchObject(outcome(1, 'stderr', 'does not answer'));
});

test('user creates an admin and resets a password, with the server running or not', async () => {
  const database = await embeddedDatabase();
  const created = await baton(['user', 'create-admin', 'Root', '--name', 'The Admin'], database);
  const [, password] = created.stdout.match(/^Password: (.+)/m)!;
  const server = await serverForTest(database);
  expect(await adminOf(server).get('/users/root')).toMatchObject({
    access: 'admin',
    name: 'The Admin',
  });
  expect(await canSignIn(server, 'root', password)).toBe(true);

  expect(
    (
      await baton(
        ['user', 'reset-password', 'root', '--password-stdin'],
        database,
        'a new password\r\n',
      )
    ).code,
  ).toBe(0);
  expect([
    await canSignIn(server, 'root', password),
    await canSignIn(server, 'root', 'a new password'),
  ]).toEqual([false, true]);
  expect(await baton(['user', 'create-admin', 'root'], database)).toMatchObject(
    outcome(1, 'stderr', 'is taken'),
  );
  expect(await baton(['user', 'reset-password', 'rot'], database)).toMatchObject(
    outcome(1, 'stderr', 'Nobody'),
  );
});

test('recount keeps the figures true while the server runs', async () => {
  const database = await embeddedDatabase();
  const server = await serverForTest(database);
  await adminOf(server).post('/tasks', { name: 'Count me' });
  expect(await baton(['recount'], database)).toMatchObject(outcome(0, 'stdout', 'afresh'));
  expect((await adminOf(server).get('/overview')).total.open).toBe(1);
});

test('backup and restore move a running embedded database to PostgreSQL', async () => {
  const embedded = await serverForTest(await embeddedDatabase());
  const ann = await createPerson(adminOf(embedded));
  const { instance, task } = await startLine(adminOf(embedded), [
    { id: 'first', assignee: ann.id },
    { id: 'second' },
  ]);
  const file = path.join(scratchFolder(), 'move.jsonl.gz');
  expect(await baton(['backup', file], embedded.variables)).toMatchObject(
    outcome(0, 'stdout', file),
  );

  // Managed services give no superuser.
  const postgres = postgresServer();
  await postgres.query("CREATE ROLE plain LOGIN PASSWORD 'plain'");
  await postgres.query('CREATE DATABASE plain OWNER plain');
  const DATABASE_URL = `postgresql://plain:plain@${new URL(postgres.variables.DATABASE_URL).host}/plain`;
  expect(await baton(['restore', file], { DATABASE_URL })).toMatchObject(
    outcome(0, 'stdout', 'Restored'),
  );
  expect(await baton(['restore', file], { DATABASE_URL })).toMatchObject(
    outcome(1, 'stderr', 'not empty'),
  );

  const moved = await serverForTest({ DATABASE_URL });
  await httpApi(moved.url, ann.api.token).post(`/tasks/${task.id}/complete`);
  expect(await openTasks(adminOf(moved), instance)).toMatchObject([{ elementId: 'second' }]);
});

test('work lists, claims, asks for the open fields, corrects and completes', async () => {
  const server = await serverForTest(await embeddedDatabase());
  const ann = await createPerson(adminOf(server));
  const form = [
    { type: 'number', key: 'amount', label: 'Amount', validate: { max: 100 } },
    { type: 'checkbox', key: 'approved', label: 'Approved' },
    { type: 'textfield', key: 'reason', label: 'Reason', conditional: { hide: '=approved' } },
    {
      type: 'select',
      key: 'pay.by',
      label: 'Pay by',
      values: [
        { label: 'Cash', value: 'cash' },
        { label: 'Card', value: 'card' },
      ],
    },
    { type: 'textfield', key: 'note', label: 'Note' },
    {
      type: 'dynamiclist',
      path: 'lines',
      label: 'Lines',
      components: [{ type: 'textfield', key: 'what', label: 'What' }],
    },
  ];
  const { instance } = await startLine(
    adminOf(server),
    [{ id: 'check', name: 'Check the claim', form }],
    { note: 'kept\u001b[2J' },
  );

  const answers = ['1', 'y', 'lots', '500', 'y', '2', '', '1', 'Taxi', 'c', '50', 'c', 'q'];
  const { code, stdout } = await baton(
    ['work'],
    { BATON_URL: server.url, BATON_TOKEN: ann.api.token },
    answers.join('\n'),
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(/1\. Check the claim[^]*Enter a number[^]*amount: .*100[^]*Completed/);
  expect(stdout).not.toContain('Reason');
  expect(stdout).not.toContain('\u001b');
  expect(await adminOf(server).get(`/instances/${instance.id}`)).toMatchObject({
    status: 'completed',
    variables: {
      amount: 50,
      approved: true,
      pay: { by: 'card' },
      note: 'kept\u001b[2J',
      lines: [{ what: 'Taxi' }],
    },
  });
});
