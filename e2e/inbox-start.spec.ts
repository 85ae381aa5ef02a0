import { text } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import { lineModel } from '@/lib/testing/line-model';
import { deployFiles, unique, type HttpApi } from '@/scripts/testing/http-api';
import { expect, test } from './support/fixtures';
import { pane, row } from './support/inbox';

const START_FORM = [
  { type: 'textfield', key: 'city', label: 'City', validate: { required: true } },
  { type: 'filepicker', key: 'programme', label: 'Programme' },
];

async function deployTrip(system: HttpApi, assignee: string) {
  const processId = unique('trip');
  const files = lineModel(processId, [{ id: 'book', name: 'Book the trip', assignee }]);
  await deployFiles(system, {
    'trip.bpmn': files[`${processId}.bpmn`].replace(
      '<startEvent id="start"/>',
      '<startEvent id="start"><extensionElements><z:formDefinition formId="trip"/></extensionElements></startEvent>',
    ),
    'trip.form': JSON.stringify({ id: 'trip', type: 'default', components: START_FORM }),
  });
  return processId;
}

async function openStartForm(page: Page, processId: string) {
  await page.getByRole('button', { name: 'Start a process' }).click();
  await page.getByPlaceholder('Search processes').fill(processId);
  await page.getByRole('option', { name: processId }).click();
}

test('a process is started with a file, and followed in Started by me', async ({
  system,
  person,
}) => {
  const [{ page }, bob] = [await person(), await person({ name: 'Bob Baker' })];
  const processId = await deployTrip(system, bob.id);
  await page.goto('/');
  await openStartForm(page, processId);
  await page
    .getByLabel('Programme')
    .setInputFiles({ name: 'día 1.txt', mimeType: 'text/plain', buffer: Buffer.from('Talks') });
  await page.getByLabel('Reference').fill('TRIP-1');
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await expect(page.getByLabel('City')).toBeFocused();
  await page.keyboard.type('Lyon');
  await page.keyboard.press('Control+Enter');

  await expect(page.getByRole('list', { name: 'Requests' })).toHaveText(
    /Book the trip.*Bob Baker.*TRIP-1.*In progress/,
  );
  const sent = page.getByRole('article', { name: 'Open case' });
  await expect(sent).toContainText('With Bob Baker');
  await expect(sent.getByLabel('City')).toHaveValue('Lyon');
  const own = page.waitForEvent('download');
  await sent.getByRole('link', { name: 'día 1.txt' }).click();
  expect(await text(await (await own).createReadStream())).toBe('Talks');
  await openStartForm(page, processId);
  await expect(page.getByRole('dialog').getByLabel('City')).toHaveValue('');

  await bob.page.goto('/');
  await row(bob.page, 'TRIP-1').click();
  await expect(pane(bob.page)).toContainText('Lyon');
  await pane(bob.page).getByRole('tab', { name: 'Files' }).click();
  const download = bob.page.waitForEvent('download');
  await pane(bob.page).getByRole('tabpanel').getByRole('link', { name: 'día 1.txt' }).click();
  expect((await download).suggestedFilename()).toBe('día 1.txt');
  expect(await text(await (await download).createReadStream())).toBe('Talks');
});

test('a start form keeps what was typed through a reload, until it is discarded', async ({
  system,
  person,
}) => {
  const { id, page } = await person();
  const processId = await deployTrip(system, id);
  const [city, reference] = [page.getByLabel('City'), page.getByLabel('Reference')];
  await page.goto('/');
  await openStartForm(page, processId);
  await expect(city).toBeFocused();
  await page.keyboard.type('Lyon');
  await reference.fill('TRIP-2');
  await page.reload();

  await openStartForm(page, processId);
  await expect(city).toHaveValue('Lyon');
  await expect(reference).toHaveValue('TRIP-2');
  await page.getByRole('button', { name: 'Start afresh' }).click();
  await expect(city).toHaveValue('');
  await expect(reference).toHaveValue('');
});
