import { lineModel } from '@/lib/testing/line-model';
import { createPerson, deployFiles, unique } from '@/scripts/testing/http-api';
import { expectAccessible } from './support/expect-accessible';
import { expect, test } from './support/fixtures';

test('an admin erases a person, and purges the instance that still mentions them', async ({
  person,
  system,
}) => {
  const { page, api, id: adminId } = await person({ access: 'admin', name: 'Ada Admin' });
  const [processId, name] = [unique('leave'), unique('Zoë Müller')];
  const leaver = await createPerson(system, { name });
  await deployFiles(system, lineModel(processId, [{ id: 'check', candidateUsers: leaver.id }]));
  const instance = await leaver.api.post('/instances', {
    processId,
    businessKey: 'LV-7',
    variables: { who: name },
  });
  await api.patch(`/instances/${instance.id}/variables`, { variables: { who: 'nobody' } });
  await api.post(`/instances/${instance.id}/cancel`);
  await api.put(`/users/${leaver.id}`, { active: false });

  await page.goto(`/admin/people/${leaver.id}`);
  await page.getByRole('button', { name: 'Erase' }).click();
  const confirm = page.getByRole('button', { name: 'Erase for good' });
  await expect(confirm).toBeDisabled();
  await page.getByLabel('Type their id').fill(leaver.id);
  await expectAccessible(page);
  await confirm.dblclick();
  await expect(page.getByRole('heading', { name: /^Erased person/ })).toBeVisible();
  await expect(page.getByRole('link', { name: `The model of ${processId}` })).toBeVisible();

  await page.getByRole('link', { name: `Instance ${instance.id}`, exact: true }).click();
  await page.getByRole('button', { name: 'Show variables' }).click();
  await expect(page.getByRole('row', { name: `"${name}" "nobody"` })).toBeVisible();
  await page.getByRole('button', { name: 'Purge' }).click();
  await page.getByRole('button', { name: 'Purge for good' }).click();
  await expect(page.getByRole('heading', { name: `#${instance.id}` })).toBeVisible();
  await expect(page.getByText(name)).toBeHidden();

  await page.goto('/admin/data');
  await page.getByRole('button', { name: `Set the period of ${processId}` }).click();
  await page.getByLabel('Days after an instance ends').fill('30');
  await expect(page.getByText('No instance is that old yet.')).toBeVisible();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('listitem').filter({ hasText: processId })).toContainText(
    'Purged after 30 days',
  );

  await page.goto(`/admin/audit?actor=${adminId}`);
  await page.getByLabel('Kind of entry').selectOption('Signed in');
  await expect(page.getByRole('row')).toHaveText([
    /When/,
    new RegExp(`Ada Admin \\(${adminId}\\)`),
  ]);
});
