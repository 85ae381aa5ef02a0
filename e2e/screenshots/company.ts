import { readdirSync, readFileSync } from 'node:fs';
import {
  createPerson,
  deployFiles,
  openTasks,
  unique,
  type HttpApi,
} from '@/scripts/testing/http-api';

const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString();

const EXPENSES = [
  ['Hotel in Lyon, two nights', 412, 'travel'],
  ['Team dinner after the launch', 286, 'meals'],
  ['Standing desk', 540, 'equipment'],
  ['Accessibility course', 190, 'training'],
  ['Train to Rotterdam', 74, 'travel'],
  ['Conference ticket', 650, 'training'],
] as const;

function readExample(name: string) {
  const folder = `examples/${name}`;
  const files = readdirSync(folder).filter((file) => /\.(bpmn|form|dmn)$/.test(file));
  return Object.fromEntries(files.map((file) => [file, readFileSync(`${folder}/${file}`)]));
}

/** A team lead's morning, the same on every run. */
export async function createCompany(system: HttpApi) {
  const password = unique('password');
  const hire = (id: string, name: string, groups: string[], access?: 'manager') =>
    createPerson(system, { id, name, groups, access, password });
  const me = await hire('priya', 'Priya Nair', ['team-leads', 'finance'], 'manager');
  const tom = await hire('tom', 'Tom Okafor', ['team-leads', 'finance']);
  const lena = await hire('lena', 'Lena Fischer', []);
  await hire('marc', 'Marc Dubois', ['team-leads']);
  for (const name of ['expense-approval', 'leave-request', 'vendor-review'])
    await deployFiles(system, readExample(name));

  async function start(by: typeof me, processId: string, businessKey: string, variables: object) {
    return openTasks(
      system,
      await by.api.post('/instances', { processId, businessKey, variables }),
    );
  }
  const expenses = [];
  for (const [index, [purpose, amount, category]] of EXPENSES.entries()) {
    const variables = { purpose, amount, category, spentOn: inHours(-96).slice(0, 10) };
    expenses.push(...(await start(lena, 'expense-approval', `EXP-${1041 + index}`, variables)));
  }
  const firstDay = inHours(600).slice(0, 10);
  const [leave] = await start(lena, 'leave-request', 'LV-212', {
    kind: 'annual',
    firstDay,
    days: 5,
  });
  const reviews = await start(lena, 'vendor-review', 'VR-37', {
    vendor: 'Northlight Hosting',
    yearlyCost: 9000,
    service: 'Hosting',
  });
  const [ownLeave] = await start(me, 'leave-request', 'LV-213', {
    kind: 'study',
    firstDay,
    days: 2,
  });
  await start(me, 'vendor-review', 'VR-38', {
    vendor: 'Paper & Pine',
    yearlyCost: 1200,
    service: 'Stationery',
  });

  const [featured, dinner, desk, done] = expenses;
  const budget = reviews.find(({ elementId }) => elementId === 'financeReview');
  for (const { id } of [featured, ownLeave]) await tom.api.post(`/tasks/${id}/claim`);
  await tom.api.post(`/tasks/${featured.id}/reassign`, {
    userId: me.id,
    note: 'I was on this trip too, so it’s better if you decide.',
  });
  for (const { id } of [dinner, desk, done, leave, budget]) await me.api.post(`/tasks/${id}/claim`);
  await me.api.post(`/tasks/${done.id}/complete`, { outputs: { decision: 'approve' } });
  await system.patch(`/tasks/${featured.id}`, { priority: 75, dueAt: inHours(5) });

  await system.put('/queues/help-desk', { name: 'Help desk', groups: ['team-leads'] });
  for (const name of [
    'Laptop for a new starter',
    'Badge no longer opens the door',
    'Move the Friday review',
  ])
    await lena.api.post('/tasks', { name, queue: 'help-desk' });
  const description = 'The auditors need it signed before they visit.';
  const standalone = await tom.api.post('/tasks', {
    name: 'Sign off the quarter’s accruals',
    description,
    holder: me.id,
    priority: 100,
    dueAt: inHours(-20),
  });
  const snoozed = await me.api.post('/tasks', { name: 'Renew the office lease', holder: me.id });
  await me.api.patch(`/tasks/${snoozed.id}`, { followUpAt: inHours(48) });
  return { me, tom, password, featured, done, standalone, ownLeave };
}
