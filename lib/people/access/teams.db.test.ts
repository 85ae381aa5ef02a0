import { expect, test } from 'vitest';
import { listAll, ok, refused } from '@/lib/testing/api';
import { openTasks, startLine } from '@/lib/testing/models';
import { leadOf, newQueue, person, team, unique } from '@/lib/testing/people';
import { listed, newTask, readTask } from '@/lib/testing/tasks';
import { passTime } from '@/lib/testing/time';
import { clock } from '@/lib/platform/basics/clock';
import { deliverAll } from '@/lib/collaboration/distribution/testing/deliver-all';
import { openEvents } from '@/lib/tasks/events/testing/streams';
import { DAY, HOUR } from '@/lib/oversight/tallies/testing/history';
import { chores as deadlines } from '@/lib/tasks/deadlines/chores';
import { applyCover } from '@/lib/tasks/absences/apply-cover';

async function department(step = {}) {
  const people = await team();
  const line = await startLine(
    people.system,
    [{ id: 'review', candidateGroups: people.group, ...step }],
    { salary: 91_000 },
  );
  const lead = await leadOf(people.system, { processes: [line.processId], groups: [people.group] });
  return { ...people, ...line, lead };
}
const holderOf = async (system, task) => (await readTask(system, task)).holder;
const today = () => ({ startsAt: clock.iso(), endsAt: new Date(clock.ms() + DAY).toISOString() });

test('A1 what a PUT leaves out stays, and rights follow the team at once', async () => {
  const { system, group, ann, bob } = await team();
  const { processId, task } = await startLine(system, [{ id: 'a', candidateGroups: 'others' }]);
  await ok(system.put('/teams/Claims', { name: 'Claims', leads: { groups: [group] } }));
  await ok(system.put('/teams/claims', { processes: [processId], leads: { users: [bob.id] } }));
  expect(await ok(system.get('/teams/claims'))).toEqual({
    id: 'claims',
    name: 'Claims',
    leads: { users: [bob.id], groups: [group] },
    processes: [processId],
    queues: [],
    groups: [],
  });
  await refused(system.post('/teams', { id: 'claims' }), 'invalid_request');
  expect(await listed(ann, 'view=all')).toEqual([task.id]);
  expect((await ok(system.get(`/users/${ann.id}/rights`))).teams).toMatchObject([
    { id: 'claims', isNamed: false, through: [{ id: group }], processes: [{ id: processId }] },
  ]);
  await ok(system.delete('/teams/claims'));
  await refused(ann.get('/tasks?view=all'), 'forbidden');
});

test('A3 outside the team a lead gets a worker’s very answers, and inside it no data', async () => {
  const [claims, hr] = [await department(), await department()];
  await ok(hr.system.put(`/users/${claims.ann.id}`, { groups: [claims.group, hr.group] }));
  await ok(claims.ann.command(hr.task, 'claim'));
  const queue = await newQueue(hr.system, {});
  const { id: absence } = await ok(hr.bob.post('/absences', today()));
  const override = { userId: claims.bob.id, override: { reason: 'Curious' } };
  for (const [method, path, body] of [
    ['GET', `/tasks/${hr.task.id}`],
    ['GET', `/tasks/${hr.task.id}/nominees?all=true`],
    ['POST', `/tasks/${hr.task.id}/reassign`, override],
    ['GET', `/instances/${hr.instance.id}`],
    ['GET', '/instances/999999'],
    ['POST', `/instances/${hr.instance.id}/cancel`],
    ['PUT', `/queues/${queue}`, { everyone: true }],
    ['POST', `/absences/${absence}/approve`],
    ['GET', `/absences?userId=${hr.bob.id}`],
  ] as [string, string, object?][]) {
    const answer = async (who) =>
      (await who.call(method, path, body)).text.replaceAll(who.id, 'me');
    expect(await answer(claims.lead), path).toBe(await answer(claims.outsider));
  }
  const inside = [
    await readTask(claims.lead, claims.task),
    await ok(claims.lead.get(`/instances/${claims.instance.id}`)),
  ];
  expect(JSON.stringify(inside)).not.toContain('91000');
  await ok(
    claims.lead.command(claims.task, 'reassign', { ...override, userId: claims.outsider.id }),
  );
});

test('A3 a stream tells a lead of the team’s work only, and follows the team', async () => {
  const [claims, hr] = [await department(), await department()];
  const streams = [await openEvents(claims.lead), await openEvents(claims.lead, '?extras=true')];
  await ok(hr.ann.command(hr.task, 'claim'));
  await ok(claims.ann.command(claims.task, 'claim'));
  for (const stream of streams)
    expect(await stream.heard()).toMatchObject([{ taskId: claims.task.id }]);
  await ok(
    hr.system.put(`/teams/${unique('team')}`, {
      leads: { users: [claims.lead.id] },
      processes: [hr.processId],
    }),
  );
  expect(await streams[0].heard()).toEqual([{ event: 'resync' }]);
  await ok(hr.ann.command(hr.task, 'release'));
  expect(await streams[0].heard()).toMatchObject([{ taskId: hr.task.id }]);
});

test('A3 a question belongs to the team that asked it, and not to the colleague’s', async () => {
  const [claims, hr] = [await department(), await department()];
  const ask = (task) =>
    ok(
      hr.ann.command(task, 'consult', {
        userId: claims.ann.id,
        question: 'Is it fair?',
        share: true,
      }),
    );
  await ok(hr.ann.command(hr.task, 'claim'));
  const errand = await newTask(hr.ann, { holder: hr.ann.id });
  const questions = [await ask(hr.task), await ask(errand)];
  expect(await listed(claims.lead, 'view=all')).toEqual([claims.task.id]);
  for (const question of questions)
    await refused(
      claims.lead.command(question, 'reassign', {
        userId: claims.bob.id,
        override: { reason: 'Curious' },
      }),
      'forbidden',
    );
  expect(await listed(hr.lead, 'view=all&sort=created')).toEqual([
    hr.task.id,
    errand.id,
    questions[0].id,
  ]);
});

test('A4 the managers, as candidates or an escalation’s target, take in the team’s leads', async () => {
  const offered = await department({ candidateGroups: 'access:manager' });
  const late = await department({ properties: { escalateAfter: 'PT1H' } });
  const auditor = await person({ access: 'auditor' });
  passTime(2 * HOUR);
  for (const chore of deadlines) await chore.run();
  await deliverAll();
  const news = async (who) =>
    (await listAll(who, '/notifications')).map(({ kind, taskId }) => [kind, taskId]);
  expect(await Promise.all([offered.lead, late.lead, auditor].map(news))).toEqual([
    [['offered', offered.task.id]],
    [['escalated', late.task.id]],
    [],
  ]);
  expect([
    await listed(late.lead, 'view=escalated'),
    await listed(offered.lead, 'view=escalated'),
  ]).toEqual([[late.task.id], []]);
  expect(await listed(offered.lead, 'view=available')).toEqual([offered.task.id]);
  for (const who of [late.lead, auditor])
    await refused(who.command(offered.task, 'claim'), 'not_eligible');
  await ok(offered.lead.command(offered.task, 'complete', { claim: true }));
});

/** Ann holds a task of each team that only she may do, and one of the second that Bob may do too. */
async function twoHats() {
  const { system, group, ann, bob, manager } = await team();
  const own = () => startLine(system, [{ id: 'a', assignee: ann.id }]);
  const [ours, theirs, shared] = [
    await own(),
    await own(),
    await startLine(system, [{ id: 'a', candidateGroups: group }]),
  ];
  await ok(ann.command(shared.task, 'claim'));
  const lead = await leadOf(system, { processes: [ours.processId], groups: [group] });
  const otherLead = await leadOf(system, { processes: [theirs.processId], groups: [group] });
  const withBob = async () =>
    Promise.all(
      [ours, theirs, shared].map(async ({ task }) => (await holderOf(system, task)) === bob.id),
    );
  return { system, ann, bob, manager, lead, otherLead, ours, theirs, withBob };
}

test('A3 each lead’s approval grants their own team’s work', async () => {
  const { system, ann, bob, lead, otherLead, ours, theirs, withBob } = await twoHats();
  const { id } = await ok(ann.post('/absences', { ...today(), substitute: bob.id }));
  expect(await withBob()).toEqual([false, false, true]);
  expect(await ok(lead.post(`/absences/${id}/approve`))).toMatchObject({
    coveredTasks: 1,
    heldTasks: 0,
  });
  expect(await withBob()).toEqual([true, false, true]);
  const born = async ({ processId }) =>
    (await openTasks(system, await ok(system.post('/instances', { processId }))))[0].holder;
  expect([await born(ours), await born(theirs)]).toEqual([bob.id, ann.id]);
  await ok(otherLead.post(`/absences/${id}/approve`));
  expect(await withBob()).toEqual([true, true, true]);
  expect([await born(ours), await born(theirs)]).toEqual([bob.id, bob.id]);
});

test('A3 an absence that a lead sets moves, previews and counts only the team’s work', async () => {
  const { ann, bob, manager, lead, withBob } = await twoHats();
  const body = { ...today(), userId: ann.id, substitute: bob.id };
  expect((await ok(lead.post('/absences/preview', body))).destinations).toMatchObject([
    { kind: 'covered', count: 1 },
  ]);
  const { id } = await ok(lead.post('/absences', body));
  await applyCover();
  expect(await withBob()).toEqual([true, false, false]);
  expect(await listAll(lead, '/absences?all=true')).toMatchObject([
    { id, coveredTasks: 1, heldTasks: 0 },
  ]);
  await ok(manager.post(`/absences/${id}/approve`));
  expect(await ok(lead.post(`/absences/${id}/approve`))).toMatchObject({
    approvedBy: manager.id,
    approvingLeads: [],
  });
  expect(await withBob()).toEqual([true, true, true]);
});

test('A5 an auditor who leads a team reads everything, and manages only its work', async () => {
  const [claims, hr] = [await department(), await department()];
  await ok(claims.system.patch(`/users/${claims.lead.id}`, { access: 'auditor' }));
  await ok(hr.ann.command(hr.task, 'complete', { claim: true }));
  const read = [`/tasks/${hr.task.id}`, `/instances/${hr.instance.id}`, '/audit?limit=200'];
  for (const path of read)
    expect(JSON.stringify(await ok(claims.lead.get(path)))).not.toMatch(/salary|91000/);
  await refused(claims.lead.post(`/instances/${hr.instance.id}/cancel`), 'forbidden');
  await ok(claims.lead.post(`/instances/${claims.instance.id}/cancel`));
});
