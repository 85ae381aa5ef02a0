import { createPerson } from '@/scripts/testing/http-api';
import { everyComponent } from './support/every-component';
import { expect, test } from './support/fixtures';
import { freeze, offerReview, toasts } from './support/inbox';

const PASSWORD = 'lange genug für alle';

test('a German browser signs in, is refused, claims, fills in and completes, all in German', async ({
  browser,
  watch,
  system,
  person,
}) => {
  const { groups, list, another } = await offerReview(system);
  await another('Globex');
  const anna = await createPerson(system, { groups, password: PASSWORD });
  const context = await browser.newContext({ locale: 'de-AT' });
  watch(context);
  const page = await context.newPage();
  const pane = page.getByRole('article', { name: 'Geöffnete Aufgabe' });
  const open = (text: string) =>
    page
      .getByRole('list', { name: 'Aufgaben' })
      .getByRole('link')
      .filter({ hasText: text })
      .click();

  await page.goto(`/${list}`);
  await expect(page).toHaveTitle('Anmelden · Baton');
  await expect(page.locator('html')).toHaveAttribute('lang', 'de');
  expect(await (await page.request.get(page.url())).text()).not.toContain('Username or email');
  await page.getByLabel('Benutzername').fill(anna.id);
  await page.getByLabel('Passwort').fill('falsch');
  await page.getByRole('button', { name: 'Anmelden' }).click();
  await expect(page.getByText('Benutzername oder Passwort ist falsch.')).toBeVisible();
  await page.getByLabel('Passwort').fill(PASSWORD);
  await page.getByRole('button', { name: 'Anmelden' }).click();

  await open('Acme');
  await pane.getByRole('button', { name: /^Übernehmen$/ }).click();
  const complete = pane.getByRole('button', { name: /^Abschließen/ });
  await complete.click();
  await expect(pane.locator('.fjs-form-field-error')).toHaveText(/Pflichtfeld|erforderlich/);
  await pane.getByLabel('Cost centre').fill('4711');
  await pane.getByRole('tab', { name: 'Verlauf' }).click();
  await expect(pane.getByText('hat sie übernommen')).toContainText('gerade eben');
  await pane.getByLabel('Cost centre').press('Control+Enter');
  await expect(toasts(page)).toContainText(['„Review invoice“ abgeschlossen']);

  await page.goto(`/${list}`);
  await open('Globex');
  await expect(pane.getByLabel('Cost centre')).toBeVisible();
  await freeze(page);
  const rival = await person({ groups, name: 'Raj Rao' });
  await rival.api.post(`${new URL(page.url()).pathname}/claim`);
  await pane.getByRole('button', { name: /^Übernehmen$/ }).click();
  await expect(toasts(page)).toContainText([
    /konnten „Review invoice“ nicht übernehmen.*liegt bei Raj Rao/,
  ]);

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Befehl oder Aufgabe' }).fill('tastenkurzel');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Tastenkürzel' })).toContainText('Strg K');
  await context.close();
});

test('a choice of language outlasts the browser’s, and brings its formats along', async ({
  page: stranger,
  person,
}) => {
  const catalogues: string[] = [];
  stranger.on(
    'request',
    (request) => request.url().includes('/languages/') && catalogues.push(request.url()),
  );
  await stranger.goto('/sign-in');
  await expect(stranger.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  expect(catalogues).toEqual([]);
  await stranger.getByLabel('Language').selectOption('Deutsch');
  await expect(stranger.getByRole('heading', { name: 'Anmelden' })).toBeVisible();

  const { page, api } = await person({}, { locale: 'en-US' });
  await page.goto('/account');
  await page.getByLabel('Language').selectOption('Deutsch');
  await page.getByRole('button', { name: 'Save profile' }).click();
  await expect(page.getByText(/^Jetzt ist es \d\d\.\d\d\.\d{4}, /)).toBeVisible();
  await expect(page).toHaveTitle('Konto · Baton');
  expect(await api.get('/me')).toMatchObject({ language: 'de' });

  // The server's own refusal comes in the page's language, not the browser's.
  await page.getByLabel('Aktuelles Passwort').fill('falsch');
  await page.getByLabel('Neues Passwort').fill(PASSWORD);
  await page.getByRole('button', { name: 'Passwort ändern' }).click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    'nicht Ihr aktuelles Passwort',
  );

  await page.getByLabel('Sprache').selectOption('Wie in diesem Browser');
  await page.getByRole('button', { name: 'Profil speichern' }).click();
  await expect(page).toHaveTitle('Account · Baton');
});

test('the form editor is German, and leaves the form’s own words alone', async ({
  person,
  system,
}) => {
  const values = ['Top', 'Must be unique.'].map((label) => ({ label, value: label }));
  const components = [
    { type: 'select', key: 'own', label: 'Phone', values },
    { type: 'radio', key: 'fromData', valuesKey: 'list' },
    { type: 'radio', key: 'computed', valuesExpression: '=list' },
    { type: 'group', components: [] },
    ...everyComponent.form,
  ].map((component, at) => ({ ...component, id: `field${at}` }));
  const files = [{ name: 'a.form', content: JSON.stringify({ components }) }];
  const draft = await system.post('/studio/drafts', { files });
  const { page } = await person({ access: 'admin' }, { locale: 'de-DE' });
  await page.goto(`/studio/${draft.id}`);
  const fields = page.locator('.fjs-element:not([data-field-type=default])');
  const panel = page.locator('.fjs-properties-container');

  await expect(fields.first()).toBeVisible();

  // Folded settings count too, but not what the style sheet hides, nor what the form has to say.
  const notOurs = `.bio-properties-panel-description:not(.baton-entry), .cm-editor, textarea,
    .bio-properties-panel-header-label, .bio-properties-panel-collapsible-entry-header-title,
    [name=defaultValue]`;
  const untranslated = new Set<string>();
  for (const field of await fields.all()) {
    await field.press('Enter');
    await expect(field).toHaveClass(/fjs-editor-selected/);
    const found = await panel.evaluate((root, notOurs) => {
      const german = new Set(Object.values((self as any).batonCatalogue.messages));
      return [...root.querySelectorAll<HTMLElement>('*')]
        .filter((element) => !element.closest(notOurs))
        .flatMap(({ title, childNodes }) => [title, ...[...childNodes].map((one) => one.nodeValue)])
        .filter((text) => text && /\p{L}{2}/u.test(text) && !/\d/.test(text) && !german.has(text));
    }, notOurs);
    for (const text of found) untranslated.add(text!);
  }
  expect([...untranslated]).toEqual([]);

  await fields.first().click();
  await expect(fields.first()).toContainText('Phone');
  await expect(panel.getByLabel('Standardwert').locator('option')).toHaveText([
    'Keine',
    'Top',
    'Must be unique.',
  ]);
  await panel.getByLabel('Schlüssel', { exact: true }).fill('total');
  await expect(panel.getByText('Ein anderes Feld verwendet diese Variable')).toBeVisible();
  await system.delete(`/studio/drafts/${draft.id}`);
});
