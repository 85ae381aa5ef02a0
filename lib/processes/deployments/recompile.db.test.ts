import path from 'node:path';
import { noop, range } from 'es-toolkit';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  bpmn,
  decision,
  dmn,
  extended,
  flow,
  formFile,
  type Files,
} from '@/engine/model/testing/models';
import { restoreBackup } from '@/lib/installation/backup/restore-backup';
import { issueToken } from '@/lib/people/sign-in/tokens';
import { query } from '@/lib/platform/db/query';
import { createEmptyDatabase } from '@/lib/platform/db/testing/create-database';
import { onPostgres, resetDatabase } from '@/lib/platform/db/testing/test-database';
import { unfold } from '@/lib/processes/testing/processes';
import { client, listAll, ok, refused, type Client } from '@/lib/testing/api';
import { openTasks, upload } from '@/lib/testing/models';
import { unique } from '@/lib/testing/people';
import { setTime } from '@/lib/testing/time';
import { recompileDeployments } from './recompile';

// Version 0.1.0 wrote the backup on Monday, 5 January 2026. Ann is in the group Treasury. It has:
// - pay: check -> the decision `limit` -> release, in the lane Treasury, both with the form `payment`.
//   Version 1 came with the form and a limit of 10,000, and version 2 alone. Then came a limit of 1,000.
// - claim: started by the message `filed` or by hand. A signal, a daily timer and `more` add a task.
// - monthly and weekly: timer starts, every 30 days and by Zeebe's cron for Fridays.
// - sum: a service task that is an expression, waiting as a job.
const BACKUP = path.join(import.meta.dirname, 'testing/made-by-0.1.0.jsonl.gz');

let ann: Client, bob: Client, admin: Client;
const as = async (id: string) => client(id, (await issueToken(id, 'test')).token);
const instanceOf = async (key: string) =>
  (await listAll(admin, '/instances')).find(({ businessKey }) => businessKey === key);
const taskOf = async (instance) => (await openTasks(admin, instance))[0];
const notices = async () => (await ok(admin.get('/upgrade-notices'))).items;

beforeAll(async () => {
  setTime('2026-01-06T12:00:00Z');
  await resetDatabase(() => createEmptyDatabase(onPostgres ? 'postgres' : 'embedded'));
  await restoreBackup(BACKUP, noop);
  [ann, bob, admin] = [await as('ann'), await as('bob'), await as('robot')];
});

describe('what version 0.1.0 stored', () => {
  test.each([
    ['with form', 'iban'],
    ['without form', undefined],
  ])('follows today’s rules from its next task on: %s', async (key, field) => {
    const instance = await instanceOf(key);
    const check = await taskOf(instance);
    expect((await ok(bob.get(`/tasks/${check.id}`))).form?.components[0].key).toBe(field);
    await ok(bob.command(check, 'complete', { claim: true }));
    expect((await ok(admin.get(`/instances/${instance.id}`))).variables.limit).toBe(1000);
    const release = await taskOf(instance);
    expect((await bob.get(`/tasks/${release.id}`)).status).toBe(403);
    expect((await ok(ann.get(`/tasks/${release.id}`))).form.components[0].key).toBe('iban');
  });

  test('still waits for each of an event’s triggers, and for its job', async () => {
    await ok(admin.post('/signals', { name: 'hurry' }));
    await ok(admin.post('/messages', { name: 'more', correlationKey: 'by hand' }));
    await unfold();
    const tasks = await openTasks(admin, await instanceOf('by hand'));
    expect(tasks.map(({ elementId }) => elementId).sort()).toEqual([
      'assess',
      'chase',
      'chase',
      'chase',
    ]);

    const [job] = (await ok(admin.post('/jobs/activate'))).items;
    await ok(
      admin.post(`/jobs/${job.id}/complete`, { leaseId: job.leaseId, outputs: { total: 8 } }),
    );
    expect((await instanceOf('job')).status).toBe('completed');
  });

  test('holds the key of the message that started it', async () => {
    const reached = async (correlationKey: string) =>
      (await ok(admin.post('/messages', { name: 'filed', correlationKey }))).reached;
    expect([await reached('by message'), await reached('by hand')]).toEqual([0, 1]);
  });

  test('keeps a start timer’s count, and reads a cron pattern anew', async () => {
    expect(
      await query(
        "SELECT process_id AS id, run_at AS at FROM start_triggers WHERE kind = 'timer' ORDER BY 1",
      ),
    ).toEqual([
      { id: 'monthly', at: '2026-02-04T08:00:00.000Z' },
      { id: 'weekly', at: '2026-01-09T09:00:00.000Z' },
    ]);
  });

  test('makes no new version when its files are deployed again', async () => {
    const files = await query<any>(
      "SELECT DISTINCT ON (name) name, bytes FROM deployed_files WHERE name <> 'pay.bpmn' ORDER BY name, id DESC",
    );
    const result = await ok(
      admin.post(
        '/deployments',
        upload(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]))),
      ),
    );
    const changes = [...result.processes, ...result.decisions, ...result.forms].map(
      ({ changed }) => changed,
    );
    expect(changes).toEqual(Array(6).fill(false));
  });

  test('tells admins what changed, until one dismisses that', async () => {
    expect(await notices()).toMatchObject([
      {
        kind: 'closed',
        processId: 'pay',
        elementId: 'release',
        message: expect.stringMatching(/Release the money.*"Treasury"/),
      },
      { kind: 'rebound', processId: 'pay', message: expect.stringMatching(/"limit"/) },
    ]);
    await refused(ann.get('/upgrade-notices'), 'forbidden');
    await ok(admin.delete('/upgrade-notices'));
    await query("UPDATE deployments SET compiler = 'older'");
    const counts = await Promise.all(range(3).map(recompileDeployments));
    const deployments = await listAll(admin, '/deployments');
    expect([counts[0] + counts[1] + counts[2], await recompileDeployments()]).toEqual([
      deployments.length,
      0,
    ]);
    expect(await notices()).toEqual([]);
  });
});

describe('files that today’s compiler reads otherwise', () => {
  const rule = extended('<zeebe:calledDecision decisionId="fee" resultVariable="fee"/>');
  const body = `<userTask id="t">${extended('<zeebe:formDefinition formId="f"/>')}</userTask>
    <businessRuleTask id="r">${rule}</businessRuleTask>${flow('t', 'r')}`;

  /** Starts an instance, and then has the stored file be what `change` makes of it. */
  async function upgraded(name: string, change: (text: string) => string) {
    const id = unique('process');
    const files: Files = {
      p: bpmn(body, { id }),
      f: formFile('f', id),
      d: dmn(decision('fee', '5')) + `<!--${id}-->`,
    };
    const deployment = await ok(admin.post('/deployments', upload(files)));
    const instance = await ok(admin.post('/instances', { processId: id }));
    const bytes = Buffer.from(change(files[name] as string));
    await query('UPDATE deployed_files SET bytes = $3 WHERE deployment_id = $1 AND name = $2', [
      deployment.id,
      name,
      bytes,
    ]);
    await query("UPDATE deployments SET compiler = 'older' WHERE id = $1", [deployment.id]);
    await recompileDeployments();

    const task = await taskOf(instance);
    expect((await ok(bob.get(`/tasks/${task.id}`))).form.components[0].key).toBe(id);
    await ok(bob.command(task, 'complete', { claim: true }));
    const kinds = (await notices())
      .filter(({ processId }) => processId === id)
      .map(({ kind }) => kind);
    return { ...(await ok(admin.get(`/instances/${instance.id}`))), kinds, files };
  }

  test.each([
    [
      'a correction',
      'p',
      (xml) => xml.replace('resultVariable="fee"', 'resultVariable="cost"'),
      { cost: 5 },
      [],
    ],
    ['a refused model', 'p', () => '<no/>', { fee: 5 }, ['unchanged']],
    [
      'a wait that would be lost',
      'p',
      (xml) => xml.replaceAll('userTask', 'task'),
      { fee: 5 },
      ['unchanged'],
    ],
    ['a refused form', 'f', () => '{', { fee: 5 }, ['refused']],
  ])('strand no instance: %s', async (_, name, change, variables, kinds) => {
    expect(await upgraded(name, change)).toMatchObject({ status: 'completed', variables, kinds });
  });

  test('a refused decision is an incident until it is deployed again', async () => {
    const { id, incidents, kinds } = await upgraded('d', () => '<no/>');
    expect(kinds).toEqual(['refused']);
    await ok(admin.post('/deployments', upload({ d: dmn(decision('fee', '6')) })));
    await ok(admin.post(`/incidents/${incidents[0].id}/retry`));
    expect((await ok(admin.get(`/instances/${id}`))).variables.fee).toBe(6);
  });
});
