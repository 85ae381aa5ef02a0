import type { Page } from '@playwright/test';

export interface Scene {
  /** A demo account, or nobody. */
  as: 'marcus' | 'amara' | null;
  path: string;
  /** What to do there. The page settles after each step. */
  steps?: ((page: Page) => Promise<unknown>)[];
}

const click = (role: 'button' | 'link' | 'option' | 'tab', name: string | RegExp) => (page: Page) =>
  page.getByRole(role, { name }).first().click();
const firstRow = (page: Page) => page.getByRole('table').getByRole('link').first().click();
const selectShown = (page: Page) => page.getByLabel('Select all shown').check();
const choose = (name: string, text: string) => (page: Page) =>
  page.locator('[type=file]').setInputFiles({ name, mimeType: '', buffer: Buffer.from(text) });

const FAULTY_MODEL = `<definitions targetNamespace="urn:example" xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">
  <process id="refund" name="Refund" isExecutable="true">
    <startEvent id="asked"/><userTask id="check" name="Check the claim"/><complexGateway id="weigh"/><endEvent id="done"/>
    <sequenceFlow id="a" sourceRef="asked" targetRef="check"/><sequenceFlow id="b" sourceRef="check" targetRef="weigh"/>
    <sequenceFlow id="c" sourceRef="weigh" targetRef="done"/>
  </process>
</definitions>`;
const STAFF =
  'id;name;access;groups;phone\nleo;Leo Marchetti;manager;it;1\nnoor;Noor Haddad;;design;2';

const manager = (path: string, ...steps: Scene['steps'] & {}): Scene => ({
  as: 'marcus',
  path,
  steps,
});
const admin = (path: string, ...steps: Scene['steps'] & {}): Scene => ({
  as: 'amara',
  path,
  steps,
});

const EXPENSES = 'processId=expense-approval';

export const SCENES: Record<string, Scene> = {
  'sign-in': { as: null, path: '/sign-in' },
  setup: { as: null, path: '/setup' },
  'no-access': manager('/admin/people'),
  overview: manager('/manage'),
  tasks: manager('/manage/tasks'),
  selection: manager(`/manage/tasks?${EXPENSES}`, selectShown),
  spread: manager(
    `/manage/tasks?${EXPENSES}`,
    selectShown,
    click('button', /^Reassign$/),
    click('option', 'Priya'),
    click('option', 'Tomás'),
  ),
  reports: manager('/manage/reports?by=step'),
  instances: manager('/manage/instances'),
  instance: manager(`/manage/instances?${EXPENSES}&status=completed`, firstRow),
  stuck: admin('/manage/instances?status=incident', firstRow, click('button', 'Show variables')),
  record: admin(
    `/manage/instances?${EXPENSES}&status=completed`,
    firstRow,
    click('button', 'What was shown'),
  ),
  incidents: admin('/admin/incidents'),
  resolve: admin('/admin/incidents', click('button', 'Resolve')),
  message: admin('/admin/incidents', click('button', 'Send a message')),
  processes: admin('/admin/processes'),
  upload: admin('/admin/processes', choose('refund.bpmn', FAULTY_MODEL)),
  process: admin('/admin/processes/purchase-order'),
  people: admin('/admin/people'),
  person: admin('/admin/people/priya'),
  'new-person': admin('/admin/people', click('button', 'Add person')),
  import: admin('/admin/people/import', choose('staff.csv', STAFF)),
  groups: admin('/admin/groups'),
  group: admin('/admin/groups/finance'),
  audit: admin('/admin/audit'),
  integrations: admin('/admin/integrations'),
  data: admin('/admin/data'),
  account: admin('/account'),
};
