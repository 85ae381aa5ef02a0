import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { createPerson, deployFiles, httpApi, unique } from '@/scripts/testing/http-api';
import { baton, startServer } from '@/scripts/testing/run-baton';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';
import { toasts } from './support/inbox';
import { newDatabase } from './support/serve';
import { pin, shape } from './support/shapes';
import { signIn } from './support/sign-in';

/** A process that runs through the given elements, each of which has its id as its key. */
function model(id: string, elements: Record<string, string>, definitions = '') {
  const ids = ['start', ...Object.keys(elements), 'end'];
  const flows = ids
    .slice(1)
    .map((to, n) => `<sequenceFlow id="to_${to}" sourceRef="${ids[n]}" targetRef="${to}"/>`);
  return `<definitions id="test" targetNamespace="urn:baton:test"
      xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:z="http://camunda.org/schema/zeebe/1.0">
    ${definitions}
    <process id="${id}" isExecutable="true">
      <startEvent id="start"/>${Object.values(elements).join('')}<endEvent id="end"/>${flows.join('')}
    </process>
  </definitions>`;
}

const extend = (inner: string) => `<extensionElements>${inner}</extensionElements>`;
const drop = (page: Page, name: string, text: string) =>
  page
    .getByLabel('Drop BPMN')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const confirm = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true }).click();

test('an admin corrects a refused model, deploys two versions, downloads one and starts it', async ({
  person,
}) => {
  const { page } = await person({ access: 'admin' });
  const id = unique('process');
  const review = `<userTask id="review" name="Review">${extend('<z:formDefinition formId="review"/><z:assignmentDefinition candidateGroups="reviewers"/>')}</userTask>`;
  const good = model(id, { review });
  const deploy = page.getByRole('button', { name: 'Deploy', exact: true });

  await page.goto('/admin/processes');
  await expect(page.getByRole('table').or(page.getByText('Nothing is deployed yet'))).toBeVisible();
  await drop(page, 'review.bpmn', model(id, { review, odd: '<complexGateway id="odd"/>' }));
  await expect(page.getByRole('list', { name: 'Errors' })).toContainText('review.bpmn · odd');
  await expect(shape(page, 'odd')).toContainClass('is-faulty');
  await expect(pin(page, 'odd')).toHaveText(/\d/);
  await expect(deploy).toBeDisabled();
  await expectAccessible(page);

  await drop(page, 'review.bpmn', good);
  await expect(page.getByRole('list', { name: 'Warnings' })).toContainText('review.bpmn · review');
  await expect(pin(page, 'review')).toHaveText('1, 2');
  await deploy.click();
  await expect(page.getByRole('link', { name: id })).toBeVisible();

  await drop(page, 'review.bpmn', good);
  await expect(page.getByText('stays version 1')).toBeVisible();
  await drop(
    page,
    'review.form',
    JSON.stringify({ id: 'review', type: 'default', components: [] }),
  );
  await expect(page.getByText('becomes version 2')).toBeVisible();
  await deploy.click();
  await expect(
    page.getByRole('row', { name: id }).getByRole('cell', { name: '2', exact: true }),
  ).toBeVisible();

  await page.getByRole('link', { name: id }).click();
  await expect(page.getByRole('link', { name: 'review.form' })).toBeVisible();
  await page.getByRole('link', { name: 'Version 1' }).click();
  await expect(pin(page, 'review')).toHaveText('1, 2');
  await expectAccessible(page);
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'review.bpmn' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toBe(good);

  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await page.getByLabel('Business key').fill('4711');
  await confirm(page, 'Start');
  await expect(page.getByRole('heading', { name: '4711' })).toBeVisible();
  await expect(page.getByText(`${id}, version 1`)).toBeVisible();
});

test('V7 a name that matches nobody gets its group at deployment, and a repeat is no news', async ({
  person,
  system,
}) => {
  const { page } = await person({ access: 'admin' });
  const [processId, group, formId] = [unique('process'), unique('Night shift'), unique('form')];
  const ann = await createPerson(system, { name: unique('Ann') });
  const lanes = `<laneSet><lane id="lane" name="${group}"><flowNodeRef>watch</flowNodeRef></lane></laneSet>`;
  const watch = `<userTask id="watch" name="Keep watch">${extend(`<z:formDefinition formId="${formId}"/>`)}</userTask>`;
  const form = JSON.stringify({ id: formId, type: 'default', components: [] });
  const deploy = page.getByRole('button', { name: 'Deploy', exact: true });
  const unmatched = page.getByRole('list', { name: 'Names that match nobody' });

  await page.goto('/admin/processes');
  await expect(page.getByRole('table').or(page.getByText('Nothing is deployed yet'))).toBeVisible();
  await drop(page, 'watch.bpmn', model(processId, { watch }).replace('<startEvent', `${lanes}$&`));
  await expect(unmatched).toContainText(`${group}A group for Keep watch`);
  await drop(page, 'watch.form', form);
  await expect(page.getByText('watch.form becomes version 1')).toBeVisible();
  await unmatched.getByRole('button', { name: 'Create group' }).click();
  await page.getByRole('combobox', { name: 'Members' }).click();
  await page.keyboard.type(ann.name);
  await page.getByRole('option', { name: ann.name }).click();
  await confirm(page, 'Create group');
  await expect(unmatched).toContainText('Has members now');
  await deploy.click();
  await expect(toasts(page)).toHaveText('Deployed');
  await system.post('/instances', { processId });
  expect((await ann.api.get(`/tasks?view=offered&processId=${processId}`)).items).toHaveLength(1);

  await drop(page, 'watch.form', form);
  await deploy.click();
  await expect(page.getByText('No new version')).toBeVisible();
});

test('after an upgrade, an admin is told which tasks are no longer open to everybody', async ({
  browser,
  watch,
}) => {
  const database = await newDatabase({ migrated: false });
  const backup = 'lib/processes/deployments/testing/made-by-0.1.0.jsonl.gz';
  expect(await baton(['restore', backup], database)).toMatchObject({ code: 0 });
  const server = await startServer(database);
  try {
    const password = unique('password');
    const system = httpApi(server.url, server.adminToken);
    const { id } = await createPerson(system, { access: 'admin', password });
    const context = await browser.newContext({ baseURL: server.url });
    watch(context);
    await signIn(context, id, password);
    const page = await context.newPage();

    await page.goto('/manage');
    await page.getByRole('link', { name: 'See what to do' }).click();
    const closed = page.getByRole('listitem').filter({ hasText: /treasury/i });
    await expect(closed).toContainText('everybody');
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Dismiss' }).click();
    await confirm(page, 'Dismiss');
    await expect(page.getByRole('dialog')).toBeHidden();
    expect((await system.get('/upgrade-notices')).items).toEqual([]);
    await expect(closed).toBeHidden();
    await context.close();
  } finally {
    await server.stop();
  }
});

test(
  'an admin moves an instance through an incident, a job and a message',
  { tag: '@smoke' },
  async ({ person, system }) => {
    const { page } = await person({ access: 'admin' });
    const [processId, key, message] = [unique('process'), unique('order'), unique('paid')];
    const steps = {
      pause:
        '<intermediateCatchEvent id="pause" name="Cool off"><timerEventDefinition><timeDuration>=pause</timeDuration></timerEventDefinition></intermediateCatchEvent>',
      book: `<serviceTask id="book" name="Book it">${extend('<z:taskDefinition type="booking"/>')}</serviceTask>`,
      paid: '<receiveTask id="paid" messageRef="payment"/>',
    };
    const payment = `<message id="payment" name="${message}">${extend('<z:subscription correlationKey="=booking"/>')}</message>`;
    await deployFiles(system, { 'order.bpmn': model(processId, steps, payment) });
    const { id } = await system.post('/instances', {
      processId,
      businessKey: key,
      variables: { pause: 'a while' },
    });
    const act = (table: string, name: string) =>
      page
        .getByRole('table', { name: table })
        .getByRole('row', { name: key })
        .getByRole('button', { name })
        .click();

    await page.goto('/admin/incidents');
    await expect(page.getByRole('row', { name: key })).toContainText('Cool off');
    await expectAccessible(page);
    await act('Incidents', 'Resolve');
    await confirm(page, 'Retry');
    await expect(page.getByText('It is still stuck')).toBeVisible();
    await page.reload();
    await act('Incidents', 'Resolve');
    await page.getByRole('button', { name: 'Change pause' }).click();
    await page.getByLabel('Value').fill('PT0S');
    await expectAccessible(page);
    await confirm(page, 'Retry');

    await act('Waiting jobs', 'Fail');
    await page.getByLabel('What went wrong').fill('The ledger is closed');
    await confirm(page, 'Fail the job');
    await expect(page.getByRole('table', { name: 'Incidents' })).toContainText(
      'The ledger is closed',
    );
    await act('Incidents', 'Resolve');
    await confirm(page, 'Retry');

    await act('Waiting jobs', 'Complete');
    await page.getByLabel('Name', { exact: true }).fill('booking');
    await page.getByLabel('Value').fill('B-1');
    await confirm(page, 'Complete');
    await expect(page.getByRole('row', { name: key })).toHaveCount(0);

    await page.getByRole('button', { name: 'Send a message' }).click();
    await page.getByLabel('Message name').fill(message);
    await page.getByLabel('Correlation key').fill('B-2');
    await confirm(page, 'Send');
    await expect(page.getByText('Nothing is waiting for this message')).toBeVisible();
    await page.getByLabel('Keep it for later').selectOption('For a day');
    await page.getByLabel('Name', { exact: true }).fill('sum');
    await page.getByLabel('Value').fill('4711');
    await expectAccessible(page);
    await confirm(page, 'Send');
    const kept = page
      .getByRole('table', { name: 'Kept messages' })
      .getByRole('row', { name: message });
    await expect(kept).toContainText('Key B-2');
    await kept.getByRole('button', { name: 'Variables' }).click();
    await expect(page.getByRole('dialog')).toContainText(/4,?711/);
    await page.keyboard.press('Escape');
    await kept.getByRole('button', { name: 'Discard' }).click();
    await confirm(page, 'Discard');
    await expect(kept).toHaveCount(0);

    await page.getByRole('button', { name: 'Send a message' }).click();
    await page.getByLabel('Message name').fill(message);
    await page.getByLabel('Instance number').fill(id);
    await confirm(page, 'Send');
    await expect(page.getByText('The message reached 1 instance')).toBeVisible();
    expect((await system.get(`/instances/${id}`)).status).toBe('completed');
  },
);
