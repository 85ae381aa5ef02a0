import { range } from 'es-toolkit';
import { lineModel } from '@/lib/testing/line-model';
import { deployFiles, openTasks, startLine, unique } from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';
import { pin, shape } from './support/shapes';

const STEPS = [
  { id: 'record', name: 'Record claim' },
  { id: 'assess', name: 'Assess claim', candidateGroups: 'misspelt' },
  { id: 'pay', name: 'Pay out' },
];

async function confirm(page, label: string | RegExp) {
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Reason').fill('A slip in the model');
  await dialog.getByRole('button', { name: label }).dblclick();
}

test('an admin deploys a corrected model, and rescues the cases that the old one stranded', async ({
  person,
  system,
}) => {
  const { page } = await person({ access: 'admin' });
  const { processId, instance: early } = await startLine(system, STEPS, {}, 'C-early');
  const stranded = await Promise.all(range(3).map(() => system.post('/instances', { processId })));
  for (const { id } of stranded)
    await system.post(`/instances/${id}/move`, { from: 'record', to: 'assess' });
  const corrected = [
    { id: 'review', name: 'Assess claim', candidateGroups: 'clerks' },
    { id: 'pay', name: 'Pay out', assignee: 'ann' },
  ];
  const [[name, xml]] = Object.entries(lineModel(processId, corrected));

  await page.goto('/admin/processes');
  await page
    .getByLabel(/Drop BPMN/)
    .setInputFiles({ name, mimeType: 'text/xml', buffer: Buffer.from(xml) });
  await page.getByRole('button', { name: 'Deploy', exact: true }).click();
  await expect(page.getByText(/4 cases of .* still run on version 1/)).toBeVisible();
  await page.getByRole('link', { name: 'Migrate' }).click();

  await expect(shape(page, 'record')).toContainClass('is-faulty');
  await expect(shape(page, 'review')).toContainClass('is-passed');
  await expect(shape(page, 'pay').last()).toContainClass('is-current');
  await expect(pin(page, 'review')).toHaveText('3');
  await expect(page.getByLabel('What Assess claim becomes')).toHaveValue('review');
  await page.getByRole('button', { name: 'Dry run' }).click();
  await expect(page.getByText('3 of 4 cases would be migrated, 1 would not')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Causes' })).toContainText(/Record claim.*C-early/);
  await expectAccessible(page);

  // Another choice needs another dry run.
  await page.getByLabel('Create the waiting tasks afresh').check();
  await expect(page.getByRole('button', { name: /^Migrate/ })).toHaveCount(0);
  await page.getByRole('button', { name: 'Dry run' }).click();
  await page.getByRole('button', { name: 'Migrate 3 cases' }).click();
  await confirm(page, 'Migrate');
  await expect(page.getByText('3 of 4 cases migrated, 1 failed')).toBeVisible();
  const [task] = await openTasks(system, stranded[0]);
  expect((await system.get(`/tasks/${task.id}`)).eligibility.candidateGroups).toEqual(['clerks']);

  await system.post(`/instances/${early.id}/move`, { from: 'record', to: 'assess' });
  await page.reload();
  await page.getByRole('button', { name: 'Retry the failed' }).click();
  await expect(page.getByText('4 of 4 cases migrated')).toBeVisible();
  expect((await system.get(`/batches?processId=${processId}`)).items).toHaveLength(1);
});

test('an admin moves a token on the diagram, suspends the case and restarts it', async ({
  person,
  system,
}) => {
  const { page, name } = await person({ access: 'admin' });
  const key = unique('claim');
  const { instance } = await startLine(system, STEPS, {}, key);
  await page.goto(`/manage/instances/${instance.id}`);
  await shape(page, 'record').click();
  const dialog = page.getByRole('dialog');
  await dialog.locator('.djs-element[data-element-id="pay"]').click();
  await expect(dialog.getByLabel('To', { exact: true })).toHaveValue('pay');
  await expectAccessible(page);
  await confirm(page, 'Move');
  await expect(dialog).toHaveCount(0);
  await expect(shape(page, 'pay')).toContainClass('is-current');

  await page.getByRole('button', { name: 'Repair' }).click();
  await page.getByRole('menuitem', { name: 'Suspend' }).click();
  await confirm(page, 'Suspend');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Suspended');
  await expect(page.getByRole('list', { name: 'Timeline' })).toContainText(`${name} suspended it`);

  await system.post(`/instances/${instance.id}/cancel`);
  await page.reload();
  await page.getByRole('button', { name: 'Restart' }).click();
  await confirm(page, 'Restart');
  await expect(page).not.toHaveURL(new RegExp(`/${instance.id}$`));
  await expect(shape(page, 'record')).toContainClass('is-current');
});

test('an admin cancels all the cases of a version, and retires the process', async ({
  person,
  system,
}) => {
  const { page } = await person({ access: 'admin' });
  const { processId } = await startLine(system, STEPS);
  await Promise.all(range(54).map(() => system.post('/instances', { processId })));
  await deployFiles(system, lineModel(processId, STEPS.slice(1)));
  const spared = await system.post('/instances', { processId });

  await page.goto(`/admin/processes/${processId}`);
  await expect(page.getByRole('link', { name: '55', exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'Retire' }).click();
  await confirm(page, 'Retire');
  await expect(page.getByRole('button', { name: 'Start', exact: true })).toBeDisabled();
  await page.getByRole('link', { name: '55', exact: true }).click();

  await page.getByLabel('Select all shown').check();
  const selection = page.getByRole('group', { name: 'Selection' });
  await expect(selection).toContainText('50 cases selected');
  await expectAccessible(page);
  await selection.getByRole('button', { name: 'Select all that match' }).click();
  await selection.getByRole('button', { name: 'Cancel' }).click();
  await confirm(page, 'Cancel all that match');
  await expect(page.getByRole('dialog')).toContainText('55 of 55 cases cancelled');
  await page.getByRole('link', { name: 'Details' }).click();
  await page.getByRole('link', { name: 'Batches' }).click();
  await expect(page.getByRole('row', { name: processId })).toContainText('55 of 55');
  await expectAccessible(page);
  expect((await system.get(`/instances/${spared.id}`)).status).toBe('active');
});
