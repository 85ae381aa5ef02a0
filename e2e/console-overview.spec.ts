import { readFile } from 'node:fs/promises';
import { openTasks, startLine, unique } from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';
import { pin, shape } from './support/shapes';

test('the overview is live, and its figures lead to their tasks', async ({ person, system }) => {
  const { page, id } = await person({ access: 'manager' });
  const queue = unique('queue');
  await system.put(`/queues/${queue}`, { name: queue, users: [id] });
  const addLate = (name: string) =>
    system.post('/tasks', { name, queue, dueAt: '2020-01-01T00:00:00Z' });
  await addLate('First late one');
  await system.post('/tasks', { name: 'Has time', queue });

  await page.goto('/manage?sort=overdue');
  await expect(page.getByRole('link', { name: `2 open: ${queue}` })).toBeVisible();
  await expect(page.getByRole('application')).toBeVisible();
  await expectAccessible(page);

  await addLate('Second late one');
  await page.getByRole('link', { name: `2 overdue: ${queue}` }).click();
  await expect(page.getByRole('table', { name: 'Tasks' }).getByRole('link')).toHaveText([
    'First late one',
    'Second late one',
  ]);

  await page.goBack();
  await page.locator('.recharts-bar').first().locator('.recharts-rectangle').last().click();
  await expect(page.getByText('Created from')).toBeVisible();
  await page.getByRole('searchbox', { name: 'Search tasks' }).fill('Has time');
  await expect(page.getByRole('link', { name: 'Has time' })).toBeVisible();
});

test('a report shows the bottleneck on the diagram, and exports', async ({ person, system }) => {
  const { page, api } = await person({ access: 'manager' });
  const { processId, instance, task } = await startLine(system, [
    { id: 'quick', name: 'Quick look' },
    { id: 'slow', name: 'Slow check', dueDate: '2020-01-01T00:00:00Z' },
  ]);
  await api.post(`/tasks/${task.id}/complete`, { claim: true });
  const [slow] = await openTasks(system, instance);
  await page.goto('/manage/reports');
  await expect(page.getByRole('link', { name: processId })).toBeVisible();
  await expectAccessible(page);
  // It has waited for as long as all that took.
  await api.post(`/tasks/${slow.id}/complete`, { claim: true });

  await page.reload();
  await page.getByRole('combobox', { name: 'Process' }).selectOption(processId);
  await expect(page.getByText(`In ${processId}, the slowest step is “Slow check”`)).toBeVisible();
  await expect(shape(page, 'slow')).toHaveCSS('--heat', '1');
  await expect(pin(page, 'slow')).toHaveText(/^\d+[sm]/);

  await page.getByRole('tab', { name: 'By step' }).click();
  await expect(page.getByRole('row', { name: `Slow check · ${processId}` })).toContainText('0%');
  await expectAccessible(page);
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export CSV' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toContain(
    `${processId},slow,Slow check,1,`,
  );

  await shape(page, 'slow').click();
  await expect(page.getByRole('table', { name: 'Tasks' }).getByRole('row')).toHaveText([
    /Holder/,
    /Slow check.*Completed late/,
  ]);

  await page.goto('/manage/reports?period=custom');
  const firstDay = await page.getByLabel('First day').inputValue();
  await page.getByLabel('Last day').fill('2099-01-01');
  await expect(page.getByLabel('First day')).toHaveValue(firstDay);
  const midnight = await page.evaluate((day) => new Date(`${day}T00:00`).toISOString(), firstDay);
  await expect(page.getByRole('link', { name: 'Export CSV' })).toHaveAttribute(
    'href',
    new RegExp(`from=${encodeURIComponent(midnight)}&before=2099-01-0`),
  );

  await page.goto('/manage/reports?period=custom&from=2020-01-01&to=2020-01-31');
  await expect(page.getByText('Nothing was completed in this period')).toBeVisible();
  await page.getByLabel('First day').fill('2020-03-01');
  await expect(page.getByText('The period must start before it ends')).toBeVisible();
});
