// One row for each route: who may call it, and what makes a request valid. The tests of access and
// of bad requests are both driven by it.
import { SYSTEM_ID } from '@/engine/base/actor';
import { findActor } from '@/lib/people/store/actor';
import { writeDemoState } from '@/lib/people/directory/demo-state';
import { codeOf, enrolled } from '@/lib/people/sign-in/testing/second-factor';
import type { ProblemCode } from '@/lib/platform/requests/problem';
import { ok, type Client } from '@/lib/testing/api';
import { lineModel } from '@/lib/testing/line-model';
import { upload } from '@/lib/testing/models';
import { person, service, unique } from '@/lib/testing/people';
import { newTask } from '@/lib/testing/tasks';
import { absenceIn, CALLER_KINDS, NO_BATCH, VIEW, type CallerKind, type World } from './world';

export interface Row {
  /** The callers whose request succeeds. */
  who: CallerKind[];
  /** A value, or a function of the world. */
  body?: object | ((world: World) => unknown);
  /** The things that the path's parameters name, where their segments' will not do. */
  of?: string | string[];
  /** What else must be so before an admitted caller sends it. */
  given?: (world: World, caller: Client) => Promise<unknown>;
  /** What the others are told where it is not `forbidden`: all without scopes, or by kind. */
  refusal?: ProblemCode | Partial<Record<CallerKind, ProblemCode>>;
  /** The parameters that may name what is not there, as when a PUT creates it. */
  mayBeNew?: string[];
}

const OWNER: CallerKind[] = ['owner'];
const ADMIN: CallerKind[] = ['admin'];
const MANAGERS: CallerKind[] = ['manager', ...ADMIN];
/** `lead` leads the team whose work the world's things are. */
const IN_CHARGE: CallerKind[] = ['lead', ...MANAGERS];
const AUDITORS: CallerKind[] = ['auditor', 'scope read'];
const OVERSEERS = [...IN_CHARGE, ...AUDITORS];
/** For lists and totals, whose content teams.db.test.ts checks. */
const ANY_OVERSEER: CallerKind[] = [...OVERSEERS, 'lead elsewhere'];
const OWNER_OR_ADMIN = [...OWNER, ...ADMIN];
const OWNER_OR_IN_CHARGE = [...OWNER, ...IN_CHARGE];
const HEADER_READERS: CallerKind[] = [...OWNER, ...OVERSEERS, 'service'];
const PEOPLE: CallerKind[] = ['worker', 'auditor', 'lead elsewhere', ...OWNER_OR_IN_CHARGE];
const SIGNED_IN: CallerKind[] = [...PEOPLE, 'service'];
const READERS: CallerKind[] = [...SIGNED_IN, 'scope read'];
const DEPLOYERS: CallerKind[] = [...ADMIN, 'scope deploy'];
const JOB_WORKERS: CallerKind[] = [...ADMIN, 'scope jobs', 'scope jobs:work'];
const PROVISIONERS: CallerKind[] = [...ADMIN, 'scope scim'];
const SENDERS: CallerKind[] = [...ADMIN, 'scope messages'];

const refusing = (kinds: CallerKind[], code: ProblemCode) =>
  Object.fromEntries(kinds.map((kind) => [kind, code]));

const PASSWORD = 'plum ladder violin';
const NOT_ELIGIBLE = {
  ...refusing(PEOPLE, 'not_eligible'),
  service: 'service_cannot_hold',
} as const;

const absence = ({ owner }: World) => ({ userId: owner.id, ...absenceIn(2098) });
const aFile = () => upload({ 'b.txt': 'b' });
const aPersonInCsv = () => `id\n${unique('user')}`;
const newId = () => ({ id: unique('new') });
const withPassword = ({ system }: World, { id }: Client) =>
  ok(system.put(`/users/${id}`, { password: PASSWORD }));

const APP_SECRET = 'A'.repeat(32);
const BY_PASSWORD: Row = {
  who: PEOPLE,
  given: withPassword,
  body: { password: PASSWORD },
  refusal: 'invalid_request',
};

/** No chore runs in these tests, so nothing is sent to it. */
const withMailServer = ({ system }: World) =>
  system.post('/distributors', {
    kind: 'email',
    name: 'Mail',
    target: { host: '127.0.0.1', port: 9, security: 'none', from: 'baton@example.com' },
  });

async function aLink({ system }: World) {
  const { url } = await ok(
    system.post(`/users/${(await person()).id}/password-link`, { by: 'copy' }),
  );
  return { token: url.split('#')[1] };
}

async function withDemo(world: World, admin: Client) {
  await withPassword(world, admin);
  if (!(await findActor(SYSTEM_ID))) await service({ id: SYSTEM_ID });
  await writeDemoState({
    status: 'loaded',
    password: '',
    loadedAt: '2030-01-01T00:00:00.000Z',
    people: [],
    groups: [],
    queues: [],
    deployments: [],
    lastTaskId: 0,
    lastInstanceId: 0,
  });
}

export const ROUTE_TABLE: Record<string, Row> = {
  'GET /absences': { who: SIGNED_IN },
  'POST /absences': { who: OWNER_OR_IN_CHARGE, body: absence },
  'PUT /absences/[id]': { who: OWNER_OR_IN_CHARGE, body: absence },
  'DELETE /absences/[id]': { who: OWNER_OR_IN_CHARGE },
  'POST /absences/[id]/approve': { who: IN_CHARGE },
  'POST /absences/preview': { who: OWNER_OR_IN_CHARGE, body: absence },
  'POST /attachments': { who: SIGNED_IN, body: aFile },
  'GET /attachments/[id]': { who: OWNER, of: 'start form file', refusal: 'not_found' },
  'GET /attention': { who: ANY_OVERSEER },
  'GET /audit': { who: [...ADMIN, ...AUDITORS] },
  'GET /audit/actions': { who: [...ADMIN, ...AUDITORS] },
  'GET /audit/export': { who: [...ADMIN, ...AUDITORS] },
  'GET /batches': { who: ADMIN },
  'POST /batches': { who: ADMIN, body: NO_BATCH },
  'GET /batches/[id]': { who: ADMIN },
  'GET /batches/[id]/failures': { who: ADMIN },
  'POST /batches/[id]/retry': { who: ADMIN, of: 'stopped batch' },
  'POST /batches/[id]/stop': { who: ADMIN },
  'GET /calendar': { who: ANY_OVERSEER },
  'PUT /calendar': {
    who: ADMIN,
    body: { timeZone: 'UTC', days: [1], start: '09:00', end: '17:00' },
  },
  'GET /cases/[id]': { who: [...OWNER, ...OVERSEERS] },
  'GET /cases/[id]/attachments/[attachmentId]': { who: OWNER, of: ['cases', 'start form file'] },
  'GET /cases/[id]/messages': { who: OWNER },
  'POST /cases/[id]/messages': { who: OWNER, body: { text: 'Hello' } },
  'DELETE /calendar': { who: ADMIN },
  'GET /company': { who: ADMIN },
  'PUT /company': { who: ADMIN, body: { name: null, logo: null } },
  'POST /decisions/[id]/evaluate': { who: DEPLOYERS },
  'GET /deliveries': { who: ADMIN },
  'POST /deliveries/[id]/replay': { who: ADMIN },
  'GET /demo': { who: ADMIN },
  'DELETE /demo': { who: ADMIN, given: withDemo },
  'GET /deployments': { who: DEPLOYERS },
  'POST /deployments': {
    who: DEPLOYERS,
    body: () => upload(lineModel(unique('p'), [{ id: 'a' }])),
  },
  'GET /deployments/[id]': { who: DEPLOYERS },
  'GET /deployments/[id]/files/[name]': { who: DEPLOYERS },
  'GET /distributors': { who: ADMIN },
  'POST /distributors': { who: ADMIN, body: ({ webhook }) => webhook },
  'PUT /distributors/[id]': { who: ADMIN, body: ({ webhook }) => webhook },
  'DELETE /distributors/[id]': { who: ADMIN },
  'POST /distributors/[id]/replay': { who: ADMIN },
  'POST /distributors/[id]/secret': { who: ADMIN },
  'POST /distributors/[id]/test': { who: ADMIN },
  'GET /events': { who: READERS },
  'GET /groups': { who: [...READERS, 'scope scim'] },
  'POST /groups': { who: PROVISIONERS, body: newId },
  'GET /groups/[id]': { who: [...READERS, 'scope scim'] },
  'PUT /groups/[id]': { who: PROVISIONERS, mayBeNew: ['id'] },
  'PATCH /groups/[id]': { who: PROVISIONERS, body: { name: 'Sales' } },
  'DELETE /groups/[id]': { who: PROVISIONERS },
  'PUT /groups/[id]/members/[userId]': { who: PROVISIONERS, mayBeNew: ['id'] },
  'DELETE /groups/[id]/members/[userId]': { who: PROVISIONERS, mayBeNew: ['id'] },
  'GET /incidents': { who: ADMIN },
  'GET /incidents/[id]': { who: ADMIN },
  'POST /incidents/[id]/retry': { who: ADMIN },
  'GET /instances': { who: ANY_OVERSEER },
  'POST /instances': {
    who: [...SIGNED_IN, 'scope start'],
    body: async ({ id }) => ({ processId: await id('processes') }),
  },
  'GET /instances/[id]': { who: [...OVERSEERS, 'scope start'], of: 'started by a token' },
  'POST /instances/[id]/cancel': { who: IN_CHARGE },
  'POST /instances/[id]/migrate': { who: ADMIN, body: { version: 1 } },
  'POST /instances/[id]/move': { who: ADMIN, body: { from: 'review', to: 'review' } },
  'POST /instances/[id]/restart': { who: ADMIN, of: 'cancelled instance' },
  'POST /instances/[id]/resume': { who: ADMIN },
  'POST /instances/[id]/suspend': { who: ADMIN },
  'DELETE /instances/[id]': { who: ADMIN, of: 'cancelled instance' },
  'GET /instances/[id]/variable-changes': { who: ADMIN },
  'PATCH /instances/[id]/variables': { who: ADMIN, body: { variables: { a: 1 } } },
  'POST /instances/[id]/withdraw': { who: OWNER, of: 'cases' },
  'GET /instances/mine': { who: [...SIGNED_IN, 'scope start', 'scope start:other'] },
  'GET /jobs': { who: ADMIN },
  'POST /jobs/[id]/complete': { who: JOB_WORKERS },
  'POST /jobs/[id]/error': { who: JOB_WORKERS, body: { errorCode: 'LATE' } },
  'POST /jobs/[id]/fail': { who: JOB_WORKERS },
  'POST /jobs/activate': { who: JOB_WORKERS, body: { type: 'work' } },
  'GET /me': { who: CALLER_KINDS.filter((kind) => kind !== 'nobody') },
  'PATCH /me': { who: SIGNED_IN, body: { locale: 'en-GB' } },
  'GET /me/notification-settings': { who: SIGNED_IN },
  'PATCH /me/notification-settings': { who: SIGNED_IN, body: { choices: {} } },
  'PUT /me/password': {
    who: PEOPLE,
    given: withPassword,
    body: { currentPassword: PASSWORD, newPassword: `${PASSWORD} again` },
    refusal: 'invalid_request',
  },
  'GET /me/second-factor': { who: SIGNED_IN },
  'POST /me/second-factor': {
    ...BY_PASSWORD,
    body: () => ({ password: PASSWORD, secret: APP_SECRET, code: codeOf(APP_SECRET) }),
  },
  'POST /me/second-factor/recovery-codes': {
    ...BY_PASSWORD,
    given: (world, caller) =>
      withPassword(world, caller).then(() => enrolled(caller.call, PASSWORD)),
  },
  'POST /me/second-factor/secret': BY_PASSWORD,
  'POST /me/second-factor/turn-off': BY_PASSWORD,
  'GET /me/sessions': { who: SIGNED_IN },
  'DELETE /me/sessions': { who: SIGNED_IN },
  'DELETE /me/sessions/[id]': { who: OWNER, refusal: 'not_found' },
  'GET /invitations': { who: ADMIN },
  'POST /invitations': { who: ADMIN, given: withMailServer, body: { status: 'failed' } },
  'GET /invitations/summary': { who: ADMIN },
  'POST /password-links': {
    who: CALLER_KINDS,
    given: withMailServer,
    body: () => ({ username: unique('nobody') }),
  },
  'POST /password-links/check': { who: CALLER_KINDS, body: aLink },
  'POST /password-links/use': {
    who: CALLER_KINDS,
    body: async (world) => ({ ...(await aLink(world)), password: PASSWORD }),
  },
  'GET /second-factor': { who: ADMIN },
  'PUT /second-factor': { who: ADMIN, body: { requiredOf: 'nobody' } },
  'GET /messages': { who: ADMIN },
  'POST /messages': { who: SENDERS, body: { name: 'paid' } },
  'GET /messages/[id]': { who: ADMIN },
  'DELETE /messages/[id]': { who: ADMIN },
  'GET /notifications': { who: SIGNED_IN },
  'POST /notifications/read': { who: SIGNED_IN },
  'GET /notifications/unread': { who: SIGNED_IN },
  'GET /overview': { who: ANY_OVERSEER },
  'GET /people': { who: READERS },
  'GET /processes': { who: READERS },
  'GET /processes/[id]': { who: READERS },
  'GET /processes/[id]/fields': { who: READERS },
  'PUT /processes/[id]/fields': { who: ADMIN, body: { fields: [] } },
  'GET /processes/[id]/diagram': { who: READERS },
  'GET /processes/[id]/elements': { who: ANY_OVERSEER },
  'GET /processes/[id]/migration': { who: ADMIN },
  'POST /processes/[id]/reinstate': { who: ADMIN },
  'POST /processes/[id]/retire': { who: ADMIN },
  'GET /processes/[id]/running': { who: ANY_OVERSEER },
  'GET /queues': { who: READERS },
  'POST /queues': { who: IN_CHARGE, body: ({ group }) => ({ id: `${group}-new` }) },
  'GET /queues/[id]': { who: IN_CHARGE },
  'PUT /queues/[id]': { who: IN_CHARGE, mayBeNew: ['id'] },
  'DELETE /queues/[id]': { who: IN_CHARGE },
  'GET /refused-sign-ins': { who: ADMIN },
  'DELETE /refused-sign-ins/[id]': { who: ADMIN },
  'POST /refused-sign-ins/[id]/link': { who: ADMIN, body: ({ owner }) => ({ userId: owner.id }) },
  'GET /reports': { who: ANY_OVERSEER },
  'GET /reports/cases': { who: ANY_OVERSEER },
  'GET /reports/cases/export': { who: ANY_OVERSEER },
  'GET /reports/export': { who: ANY_OVERSEER },
  'GET /processes/[id]/retention': { who: ADMIN },
  'PUT /processes/[id]/retention': { who: ADMIN, body: { days: null } },
  'DELETE /processes/[id]/retention': { who: ADMIN },
  'GET /retention/processes': { who: ADMIN },
  'GET /retention': { who: ADMIN },
  'PUT /retention': { who: ADMIN, body: { days: null } },
  // It succeeds only while there is no admin, which create-first-admin.db.test.ts covers.
  'POST /setup': { who: [], body: { token: 'old', id: 'first', name: 'F', password: PASSWORD } },
  'POST /signals': { who: SENDERS, body: { name: 'stop' } },
  'POST /studio/check': { who: DEPLOYERS, body: { files: [{ name: 'a.form', content: '{}' }] } },
  'GET /studio/drafts': { who: DEPLOYERS },
  'POST /studio/drafts': { who: DEPLOYERS, body: { name: 'Travel' } },
  'GET /studio/drafts/[id]': { who: DEPLOYERS },
  'PATCH /studio/drafts/[id]': { who: DEPLOYERS, body: { version: 1, name: 'Trips' } },
  'DELETE /studio/drafts/[id]': { who: DEPLOYERS },
  'POST /studio/drafts/[id]/publish': { who: DEPLOYERS, body: { version: 1 } },
  'GET /studio/drafts/[id]/review': { who: DEPLOYERS },
  'POST /studio/trials': {
    who: ADMIN,
    body: { files: [{ name: 'p.bpmn', content: lineModel('p', [{ id: 'a' }])['p.bpmn'] }] },
  },
  'GET /tasks': { who: READERS },
  'POST /tasks': { who: SIGNED_IN, body: { name: 'Errand' } },
  'GET /tasks/[id]': { who: HEADER_READERS, refusal: 'not_eligible' },
  'PATCH /tasks/[id]': { who: IN_CHARGE, body: { priority: 60 } },
  'GET /tasks/[id]/attachments': { who: OWNER, refusal: 'not_eligible' },
  'POST /tasks/[id]/attachments': { who: OWNER, refusal: 'not_eligible', body: aFile },
  'GET /tasks/[id]/attachments/[attachmentId]': { who: OWNER, refusal: 'not_eligible' },
  'DELETE /tasks/[id]/attachments/[attachmentId]': { who: OWNER, refusal: 'not_eligible' },
  'POST /tasks/[id]/cancel': { who: OWNER_OR_IN_CHARGE, of: 'errand' },
  'POST /tasks/[id]/claim': { who: OWNER, of: 'unheld task', refusal: NOT_ELIGIBLE },
  'GET /tasks/[id]/comments': { who: OWNER, refusal: 'not_eligible' },
  'POST /tasks/[id]/comments': { who: OWNER, refusal: 'not_eligible', body: { text: 'Hello' } },
  'DELETE /tasks/[id]/comments/[commentId]': { who: OWNER, refusal: 'not_eligible' },
  'POST /tasks/[id]/comments/preview': {
    who: OWNER,
    refusal: 'not_eligible',
    body: { text: 'Hello' },
  },
  'POST /tasks/[id]/complete': { who: OWNER, refusal: NOT_ELIGIBLE },
  'POST /tasks/[id]/consult': {
    who: OWNER,
    refusal: NOT_ELIGIBLE,
    body: async () => ({ userId: (await person()).id, question: 'Is this covered?' }),
  },
  'GET /tasks/[id]/destination': { who: HEADER_READERS, refusal: 'not_eligible' },
  'GET /tasks/[id]/diagram': { who: HEADER_READERS, refusal: 'not_eligible' },
  'GET /tasks/[id]/draft': { who: OWNER, refusal: 'not_eligible' },
  'PUT /tasks/[id]/draft': { who: OWNER, body: { values: {} }, refusal: NOT_ELIGIBLE },
  'POST /tasks/[id]/enqueue': {
    who: IN_CHARGE,
    of: 'unheld task',
    body: async ({ id }) => ({ queue: await id('queues') }),
  },
  'GET /tasks/[id]/history': { who: HEADER_READERS, refusal: 'not_eligible' },
  'GET /tasks/[id]/mentionable': { who: OWNER, refusal: 'not_eligible' },
  'GET /tasks/[id]/mentions': {
    who: HEADER_READERS.filter((kind) => kind !== 'scope read'),
    refusal: 'not_eligible',
  },
  'GET /tasks/[id]/nominees': { who: OWNER_OR_IN_CHARGE },
  'POST /tasks/[id]/offer': {
    who: IN_CHARGE,
    of: 'unheld task',
    body: ({ group }) => ({ role: group }),
  },
  'POST /tasks/[id]/reassign': { who: OWNER_OR_IN_CHARGE, body: { userId: null } },
  'POST /tasks/[id]/release': { who: OWNER, refusal: NOT_ELIGIBLE },
  'POST /tasks/[id]/reopen': { who: OWNER_OR_IN_CHARGE, of: 'cancelled errand' },
  'POST /tasks/[id]/send-back': {
    who: OWNER,
    of: 'second step',
    refusal: NOT_ELIGIBLE,
    body: { to: 'first', reason: 'The total is wrong.' },
  },
  'GET /tasks/[id]/why': { who: HEADER_READERS, refusal: 'not_eligible' },
  'POST /tasks/bulk': {
    who: SIGNED_IN,
    body: async ({ id }) => ({ command: 'claim', taskIds: [await id('unheld task')] }),
  },
  'GET /tasks/total': { who: READERS },
  'GET /tasks/counts': { who: READERS },
  'GET /tasks/export': { who: ANY_OVERSEER },
  'POST /tasks/next': {
    who: PEOPLE,
    given: async ({ system, id }) => newTask(system, { queue: await id('queues') }),
    refusal: 'service_cannot_hold',
  },
  'GET /teams': { who: ADMIN },
  'POST /teams': { who: ADMIN, body: newId },
  'GET /teams/[id]': { who: ADMIN },
  'PUT /teams/[id]': { who: ADMIN, mayBeNew: ['id'] },
  'DELETE /teams/[id]': { who: ADMIN },
  'PUT /teams/[id]/leads/[userId]': { who: ADMIN },
  'GET /upgrade-notices': { who: ADMIN },
  'DELETE /upgrade-notices': { who: ADMIN },
  'GET /users': { who: [...MANAGERS, 'scope scim'] },
  'POST /users': { who: PROVISIONERS, body: newId },
  'GET /users/[id]': { who: [...MANAGERS, 'scope scim'] },
  'PUT /users/[id]': { who: PROVISIONERS, mayBeNew: ['id'] },
  'PATCH /users/[id]': { who: PROVISIONERS, body: { name: 'Ann' } },
  'POST /users/[id]/erase': { who: ADMIN, of: 'leaver' },
  'GET /users/[id]/erasure': { who: ADMIN },
  'GET /users/[id]/offboarding': { who: ADMIN },
  'POST /users/[id]/offboarding': { who: ADMIN },
  'GET /users/[id]/offboarding/failures': { who: ADMIN },
  'POST /users/[id]/offboarding/preview': { who: ADMIN },
  'GET /users/[id]/password-link': { who: ADMIN },
  'POST /users/[id]/password-link': { who: ADMIN, body: { by: 'copy' } },
  'DELETE /users/[id]/second-factor': { who: ADMIN },
  'GET /users/[id]/rights': { who: ADMIN },
  'GET /users/[id]/tokens': { who: OWNER_OR_ADMIN },
  'POST /users/[id]/tokens': { who: OWNER_OR_ADMIN, body: { name: 'Another' } },
  'DELETE /users/[id]/tokens/[tokenId]': { who: OWNER_OR_ADMIN },
  'POST /users/import': { who: ADMIN, body: aPersonInCsv },
  'POST /users/import/preview': { who: ADMIN, body: aPersonInCsv },
  'GET /views': { who: SIGNED_IN },
  'POST /views': { who: SIGNED_IN, body: VIEW },
  'PUT /views/[id]': { who: OWNER, body: VIEW, refusal: 'not_found' },
  'DELETE /views/[id]': { who: OWNER, refusal: 'not_found' },
};
