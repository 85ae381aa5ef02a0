import type { Page } from '@playwright/test';
import { deployFiles, openTasks, startLine, unique } from '@/scripts/testing/http-api';
import { everyComponent } from './support/every-component';
import { expectAccessible } from './support/expect-accessible';
import { test as base, expect } from './support/fixtures';

const validate = { required: true };

const approvalModel = (id: string, assignee: string) => `
  <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="test" targetNamespace="urn:baton:test"
      xmlns:c="http://camunda.org/schema/1.0/bpmn">
    <process id="${id}" isExecutable="true">
      <startEvent id="start"/><userTask id="review" name="Review" c:assignee="${assignee}"/>
      <exclusiveGateway id="split"/><endEvent id="paid"/><endEvent id="refused"/>
      <sequenceFlow id="a" sourceRef="start" targetRef="review"/>
      <sequenceFlow id="b" sourceRef="review" targetRef="split"/>
      <sequenceFlow id="c" sourceRef="split" targetRef="paid"><conditionExpression>\${approved}</conditionExpression></sequenceFlow>
      <sequenceFlow id="d" sourceRef="split" targetRef="refused"><conditionExpression>\${!approved}</conditionExpression></sequenceFlow>
    </process>
  </definitions>`;

interface OpenForm {
  page: Page;
  pressComplete(): Promise<void>;
  /** Completes the task, and gives the instance as it ended. */
  finish(press?: () => Promise<void>): Promise<any>;
}

const test = base.extend<{
  open(form: object[] | 'inferred' | null, data?: object): Promise<OpenForm>;
}>({
  open: ({ system, person }, provide) =>
    provide(async (form, variables = {}) => {
      const { id, page } = await person();
      const start = async () => {
        if (form !== 'inferred') {
          return (
            await startLine(
              system,
              [{ id: 'review', assignee: id, form: form ?? undefined }],
              variables,
            )
          ).instance;
        }
        const processId = unique('process');
        await deployFiles(system, { 'approval.bpmn': approvalModel(processId, id) });
        return system.post('/instances', { processId, variables });
      };
      const instance = await start();
      const [task] = await openTasks(system, instance);
      await page.goto(`/tasks/${task.id}`);
      const pressComplete = () =>
        page
          .getByRole('region', { name: 'Work' })
          .getByRole('button', { name: /^Complete/ })
          .click();
      const read = () => system.get(`/instances/${instance.id}`);
      const finish = async (press = pressComplete) => {
        await press();
        await expect.poll(async () => (await read()).status).toBe('completed');
        return read();
      };
      return { page, pressComplete, finish };
    }),
});

test('every kind of component can be filled in, and is accessible', async ({ open }) => {
  const { page, pressComplete, finish } = await open(everyComponent.form, everyComponent.data);
  await pressComplete();
  await expect(page.getByLabel('Contact')).toBeFocused();
  await expectAccessible(page);

  await page.getByLabel('Contact').fill('ann@example.com');
  await page.getByLabel('Needed by').fill('2031-07-01');
  await page.getByLabel('Not before').fill('09:30');
  await page.getByLabel('Call', { exact: true }).fill('2031-07-01T10:00');
  await page.getByLabel('Express').check();
  await page.getByLabel('Insurance').check();
  await page.getByLabel('Site').selectOption('Lyon');
  await page.getByLabel('Teams').fill('Leg');
  await page.keyboard.press('Enter');
  await page.getByLabel('City').fill('York');
  await page.getByLabel('I have checked').check();
  await page.getByLabel('Total', { exact: false }).first().fill('99.5');
  expect((await finish()).variables).toMatchObject({
    total: 99.5,
    day: '2031-07-01',
    time: '09:30',
    call: '2031-07-01T09:00Z',
    speed: 'express',
    extras: ['insurance'],
    site: 'lyon',
    teams: ['design', 'legal'],
    address: { street: '1 Mill Lane', city: 'York', country: 'GB' },
    lineCount: 2,
    checked: true,
  });
});

test('Complete shows only with its form, which would push it from under the pointer', async ({
  open,
}) => {
  const { page } = await open([{ type: 'textfield', key: 'note', label: 'Note' }]);
  const complete = page.getByRole('button', { name: /^Complete/, includeHidden: true });
  await expect(complete).toBeVisible();
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => (arrive = resolve));
  await page.route('**/_next/static/**/*.js', async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes('repeatRenderManager.remove')) await arrival;
    await route.fulfill({ response });
  });
  await page.reload();
  await expect(page.getByText('Loading the form')).toBeAttached();
  await expect(complete).toBeAttached();
  await expect(complete).toBeHidden();
  arrive();
  await expect(complete).toBeVisible();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('errors stand beside their fields, and the first takes the focus', async ({ open }) => {
  const { page, pressComplete, finish } = await open([
    { type: 'textfield', key: 'name', label: 'Full name', validate },
    { type: 'number', key: 'days', label: 'Days', validate: { max: 5 } },
    { type: 'datetime', key: 'from', dateLabel: 'First day', disallowPassedDates: true },
  ]);
  const [name, days, from] = ['Full name', 'Days', 'First day'].map((label) =>
    page.getByLabel(label),
  );
  await days.fill('9');
  await from.pressSequentially('0102');
  await pressComplete();
  await expect(name).toBeFocused();
  await expect(name).toHaveAccessibleDescription('This field is required.');
  await expect(days).toHaveAccessibleDescription('Enter 5 or less.');
  await expect(from).toHaveAccessibleDescription('Complete the date.');

  // Only the server knows that this day has passed.
  await name.fill('Ann');
  await days.fill('5');
  await from.fill('2001-02-01');
  await pressComplete();
  await expect(from).toHaveAccessibleDescription('Choose today or a later date.');
  await expect(from).toBeFocused();

  await from.fill('');
  expect((await finish()).variables).toEqual({ name: 'Ann', days: 5, from: null });
});

test('Enter does not complete, and the shortcut includes the last keystroke', async ({ open }) => {
  const { page } = await open([{ type: 'number', key: 'days', label: 'Days' }]);
  await page.getByLabel('Days').pressSequentially('1');
  await page.keyboard.press('Enter');
  const request = page.waitForRequest(/\/complete$/);
  await page.keyboard.type('2');
  await page.keyboard.press('ControlOrMeta+Enter');
  expect((await request).postDataJSON().outputs).toEqual({ days: 12 });
});

test('D3 a condition shows a field, and what it hides again is dropped', async ({ open }) => {
  const { page, pressComplete, finish } = await open([
    { type: 'checkbox', key: 'urgent', label: 'Urgent' },
    {
      type: 'textfield',
      key: 'why',
      label: 'Why',
      validate,
      conditional: { hide: '=not(urgent)' },
    },
  ]);
  await page.getByLabel('Urgent').check();
  await pressComplete();
  await expect(page.getByLabel('Why')).toBeFocused();
  await page.keyboard.type('A leak');
  await page.getByLabel('Urgent').uncheck();
  await expect(page.getByLabel('Why')).toBeHidden();
  expect((await finish()).variables).toEqual({ urgent: false });
});

test('D3 rows can be added and removed, and keep what the form does not edit', async ({ open }) => {
  const components = [
    { type: 'textfield', key: 'item', label: 'Article', disabled: true },
    { type: 'number', key: 'count', label: 'Copies', validate },
  ];
  const lines = ['pen', 'ink', 'pad'].map((item, id) => ({ id, item, count: id + 1 }));
  const { page, pressComplete, finish } = await open(
    [{ type: 'dynamiclist', path: 'lines', label: 'Lines', components }],
    { lines },
  );
  await page.getByRole('button', { name: 'Remove list item 1' }).click();
  await page.getByLabel('Copies').nth(1).fill('30');
  await page.getByRole('button', { name: 'Add a row' }).click();
  await pressComplete();
  await expect(page.getByLabel('Copies').nth(2)).toBeFocused();
  await page.keyboard.type('7');
  expect((await finish()).variables.lines).toEqual([
    lines[1],
    { ...lines[2], count: 30 },
    { count: 7 },
  ]);
});

test('a task with no form asks what the gateway after it tests', async ({ open }) => {
  const { page, finish } = await open('inferred', { invoiceTotal: 1200 });
  await expect(page.getByText('Invoice total')).toBeVisible();
  const reject = page.getByRole('button', { name: 'Reject' });
  await expect(reject).toBeVisible();
  await expectAccessible(page);
  expect(await finish(() => reject.click())).toMatchObject({
    endEvents: ['refused'],
    variables: { approved: false },
  });
});

test('the name and value editor checks its rows, and sends only what changed', async ({ open }) => {
  const { page, pressComplete } = await open(null, { total: 5, note: 'as it was', other: 1 });
  await page.getByRole('button', { name: 'Change total' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type('0');
  await page.getByRole('button', { name: 'Change note' }).click();
  await page.getByRole('button', { name: 'Add a variable' }).click();
  await page.keyboard.type('tags');
  const added = page.getByRole('group', { name: 'Variable 3' });
  await added.getByLabel('Type').selectOption('JSON');
  await added.getByLabel('Value').fill('["a"');
  await pressComplete();
  await expect(added.getByLabel('Value')).toBeFocused();
  await expect(added.getByLabel('Value')).toHaveAccessibleDescription(/not valid JSON/);
  await expectAccessible(page);

  await added.getByLabel('Value').fill('["a"]');
  const request = page.waitForRequest(/\/complete$/);
  await pressComplete();
  expect((await request).postDataJSON().outputs).toEqual({ total: 50, tags: ['a'] });
});

test("people's text stays text, and no other host is asked for anything", async ({ open }) => {
  const remark = '<b>bold</b> [link](https://example.com) ![image](https://example.com/a.png)';
  const { page } = await open(
    [
      { type: 'text', text: '**Remark:** {{remark}} ![logo](https://example.com/logo.png)' },
      { type: 'html', content: '<p>{{remark}}</p><img src="https://example.com/logo.png">' },
      { type: 'image', source: 'https://example.com/logo.png' },
    ],
    { remark },
  );
  const hosts = new Set<string>();
  page.on('request', (request) => hosts.add(new URL(request.url()).origin));
  await page.reload();
  await expect(page.getByText(remark)).toHaveCount(2);
  await expect(page.locator('.baton-prose :is(a, b, img)')).toHaveCount(0);
  await expect(page.locator('.baton-prose strong')).toHaveText('Remark:');
  expect([...hosts]).toEqual([new URL(page.url()).origin]);
});
