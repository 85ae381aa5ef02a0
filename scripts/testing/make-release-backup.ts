// Writes the small backup of this version that lib/backup/releases.db.test.ts opens.
import fs from 'node:fs';
import { version } from '@/package.json';
import { createPerson, openTasks, httpApi, startLine } from './http-api';
import { baton, startServer } from './run-baton';

const file = `lib/backup/testing/releases/${version}.jsonl.gz`;
const steps = [
  {
    id: 'check',
    candidateGroups: 'finance',
    form: [
      { type: 'number', key: 'amount', label: 'Amount', validate: { required: true, min: 0 } },
    ],
  },
  {
    id: 'approve',
    candidateGroups: 'finance',
    timeout: 'P100Y',
    properties: { excludedUsers: '=RUNTIME.ALL_COMPLETED_BY.check' },
  },
];

const server = await startServer();
const admin = httpApi(server.url, server.adminToken);
const ann = await createPerson(admin, {
  id: 'ann',
  groups: ['finance'],
  password: 'a password for tests',
});
await createPerson(admin, { id: 'bob', groups: ['finance'] });

const { processId, task: held } = await startLine(admin, steps, { amount: 120 }, 'held');
await ann.api.post(`/tasks/${held.id}/claim`);
const [checked] = await openTasks(
  admin,
  await admin.post('/instances', { processId, businessKey: 'checked' }),
);
await ann.api.post(`/tasks/${checked.id}/claim`);
await ann.api.post(`/tasks/${checked.id}/complete`, { outputs: { amount: 80 } });

fs.rmSync(file, { force: true });
const { code, stdout, stderr } = await baton(['backup', file], server.variables);
await server.stop();
console.log(code === 0 ? stdout : stderr);
process.exitCode = code ?? 1;
