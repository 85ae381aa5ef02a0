import tls from 'node:tls';
import { range } from 'es-toolkit';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { newCertificate } from '@/lib/collaboration/distribution/testing/certificate';
import { deliverAll } from '@/lib/collaboration/distribution/testing/deliver-all';
import { mailReceiver } from '@/lib/collaboration/distribution/testing/receivers';
import { linkIdentity } from '@/lib/people/directory/link-identity';
import { findCallerByToken } from '@/lib/people/sign-in/find-caller';
import { issueToken } from '@/lib/people/sign-in/tokens';
import { signInByPassword } from '@/lib/people/sign-in/sign-in-by-password';
import { browserOf } from '@/lib/people/sign-in/testing/browser';
import { enrolled } from '@/lib/people/sign-in/testing/second-factor';
import { useSettings } from '@/lib/people/sign-in/testing/settings';
import { HOUR_MS } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';
import { listAll, nobody, ok, refused } from '@/lib/testing/api';
import { person, scoped, service, unique } from '@/lib/testing/people';
import { storedText } from '@/lib/testing/stored-text';
import { passTime } from '@/lib/testing/time';

const password = 'plum ladder violin';
const certificate = newCertificate();

afterEach(async () => {
  vi.restoreAllMocks();
  await db().distributor.deleteMany();
  await db().signInBucket.deleteMany();
  await db().user.updateMany({ data: { active: false } });
});

/** As NODE_EXTRA_CA_CERTS would. Every check of the certificate stays on. */
function trust(ca: string) {
  const connect: any = tls.connect;
  vi.spyOn(tls, 'connect').mockImplementation((options: any, ...rest) =>
    connect({ ...options, ca }, ...rest),
  );
}

async function setUp(options = {}, changed = {}) {
  const admin = await service();
  const { mails, target, close } = await mailReceiver(options);
  onTestFinished(close);
  const server = {
    kind: 'email',
    name: 'Mail',
    target: { ...target, ...changed },
    password: 'letmein',
  };
  await ok(admin.post('/distributors', server));
  async function account(fields = {}) {
    const id = unique('ann');
    await ok(admin.put(`/users/${id}`, { email: `${id}@example.com`, ...fields }));
    return id;
  }
  /** The tokens in the mails that have come since it was last asked. */
  async function received() {
    await deliverAll();
    return mails.splice(0).flatMap(({ text }) => /set-password#(\w+)/.exec(text!)?.[1] ?? []);
  }
  const send = (id: string, by = 'mail', headers = {}) =>
    admin.post(`/users/${id}/password-link`, { by }, headers);
  const copy = async (id: string) => (await ok(send(id, 'copy'))).url.split('#')[1];
  const stateOf = (id: string) => ok(admin.get(`/users/${id}/password-link`));
  const counts = async () => (await ok(admin.get('/invitations/summary'))).counts;
  return { admin, mails, account, received, send, copy, stateOf, counts };
}

const ask = (username: string, headers = {}) =>
  nobody.post('/password-links', { username }, headers);
const check = (token: string) => nobody.post('/password-links/check', { token });
const use = (token: string, chosen = password) =>
  nobody.post('/password-links/use', { token, password: chosen });
const signIn = (username: string, typed = password) =>
  signInByPassword({ username, password: typed, code: '', address: '' });

test.each([false, true])(
  'an invitation over TLS (implicit: %s) works once, and is stored nowhere',
  async (secure) => {
    useSettings({ PUBLIC_URL: 'https://tasks.example' });
    trust(certificate.cert);
    const { admin, mails, account, received, send, stateOf } = await setUp({
      ...certificate,
      secure,
    });
    const id = await account();
    await ok(send(id, 'mail', { host: 'other.example', 'x-forwarded-host': 'other.example' }));
    await deliverAll();
    const [{ html, recipients, text }] = mails;
    const [token] = await received();
    expect(recipients).toEqual([`${id}@example.com`]);
    expect(text).toContain(`\nhttps://tasks.example/set-password#${token}\n`);
    expect(html).toContain(`href="https://tasks.example/set-password#${token}"`);
    expect(await stateOf(id)).toMatchObject({ status: 'sent' });
    expect(await storedText()).not.toContain(token);

    expect(await ok(check(token))).toEqual({ id, name: id, isInvitation: true });
    await refused(use(token, 'password123'), 'invalid_request');
    const answers = await Promise.all([use(token), use(token)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 403]);
    expect(await signIn(id)).toMatchObject({ id });
    const log = await listAll(admin, `/audit?subject=user:${id}`);
    expect(log.map(({ action }) => action)).toEqual(
      expect.arrayContaining(['user.invited', 'invitation.accepted']),
    );
  },
);

test.each([
  ['an unknown certificate', certificate, {}, /self.signed/],
  ['an unknown certificate, from the start', { ...certificate, secure: true }, {}, /self.signed/],
  ['another host’s certificate', newCertificate('other.example'), {}, /altnames/],
  ['no STARTTLS', {}, { security: 'starttls' }, /STARTTLS/],
])('nothing goes to a server with %s', async (what, options: any, changed, reason) => {
  if (what.startsWith('another')) trust(options.cert);
  const { account, received, send, stateOf } = await setUp(options, changed);
  const id = await account();
  await ok(send(id));
  expect(await received()).toEqual([]);
  expect(await stateOf(id)).toMatchObject({
    status: 'failed',
    willRetry: true,
    lastError: expect.stringMatching(reason),
  });
});

test('a link ends with time, a newer one, or a change to the account', async () => {
  const { admin, account, received, send, copy, stateOf } = await setUp();
  const put = (fields: object) => (id: string) => ok(admin.put(`/users/${id}`, fields));
  const endings: ((id: string) => unknown)[] = [
    copy,
    send,
    put({ password }),
    put({ email: 'new@example.com' }),
    (id) => put({ active: false })(id).then(() => put({ active: true })(id)),
    (id) => linkIdentity(admin, id, { issuer: 'https://idp.example', subject: id }),
    () => passTime(7 * 24 * HOUR_MS),
  ];
  let id = '';
  for (const end of endings) {
    const token = await copy((id = await account()));
    await put({ name: 'Ann', groups: ['sales'] })(id);
    await ok(check(token));
    await end(id);
    await refused(use(token), 'forbidden');
  }
  expect(await stateOf(id)).toMatchObject({ status: 'expired' });

  await received();
  await ok(ask(await account({ password })));
  const [token] = await received();
  passTime(HOUR_MS - 1);
  await ok(check(token));
  passTime(1);
  await refused(check(token), 'forbidden');
});

test('a copied link is in no stored answer, and goes with its maker’s rights', async () => {
  const { admin, account, send } = await setUp();
  const [id, key] = [await account({ access: 'manager' }), { 'idempotency-key': 'k' }];
  const token = (await ok(send(id, 'copy', key))).url.split('#')[1];
  expect(await ok(send(id, 'copy', key))).toEqual({ url: null });
  expect(await storedText()).not.toContain(token);
  await ok(check(token));
  await ok(admin.put(`/users/${admin.id}`, { access: 'manager' }));
  await refused(use(token), 'forbidden');
});

test('a reset ends sessions, and leaves the second factor', async () => {
  const { account, received } = await setUp();
  const id = await account({ password: 'the one before' });
  const browser = await browserOf(id);
  await enrolled(browser, 'the one before');
  await ok(ask(` ${id.toUpperCase()}@example.com `));
  const [token] = await received();
  await ok(browser('GET', '/me'));
  expect(await ok(use(token))).toMatchObject({ isInvitation: false });
  await refused(browser('GET', '/me'), 'unauthenticated');
  expect(await signIn(id)).toEqual({ refusal: 'CodeNeeded' });
  expect(await signIn(id, 'the one before')).toEqual({ refusal: 'CredentialsSignin' });
});

test('a stranger gets the same answers and limits whoever exists, and only some get mail', async () => {
  const { admin, mails, account, send, copy } = await setUp();
  const [known, invited, federated] = [
    await account({ password }),
    await account(),
    await account(),
  ];
  await copy(invited);
  passTime(8 * 24 * HOUR_MS);
  await linkIdentity(admin, federated, { issuer: 'https://idp.example', subject: federated });
  await refused(send(federated, 'copy'), 'conflict');
  const unverified = await account({ password });
  await db().user.update({ where: { id: unverified }, data: { emailUnverified: true } });
  await refused(send(unverified), 'conflict');
  const others = [
    federated,
    unverified,
    await account(),
    await account({ password, active: false }),
    admin.id,
    'nobody',
  ];

  const names = [known, invited, ...others];
  for (const status of [204, 204, 204, 204, 204, 429]) {
    const answers = await Promise.all(names.map((name) => ask(name)));
    expect(new Set(answers.map((answer) => `${answer.status} ${answer.text}`)).size).toBe(1);
    expect(answers[0].status).toBe(status);
    await deliverAll();
  }
  expect(mails.map(({ recipients, subject }) => [recipients[0], subject]).sort()).toEqual(
    [
      [`${known}@example.com`, 'Choose a new password for Baton'],
      [`${invited}@example.com`, 'Your invitation to Baton'],
    ].sort(),
  );
  // Nor does the limit show that this address is that id's.
  await ok(ask(`${known}@example.com`));
});

test('a provisioning token gets no link by changing an address', async () => {
  const { account, received, send } = await setUp();
  const [id, provisioner] = [await account({ password, access: 'manager' }), await scoped('scim')];
  await ok(provisioner.patch(`/users/${id}`, { email: 'mine@example.com' }));
  await ok(provisioner.patch(`/users/${id}`, { name: 'Again' }));
  await ok(ask(id));
  expect(await received()).toEqual([]);
  await ok(send(id));
  passTime(60_000);
  await ok(ask(id));
  expect(await received()).toHaveLength(1);
});

test('without passwords there are no links, and without a mail server only copies', async () => {
  const { admin, account, send, copy } = await setUp();
  await db().distributor.updateMany({ data: { active: false } });
  await refused(ask('anybody'), 'conflict');
  await db().distributor.deleteMany();
  const id = await account();
  await refused(send(id), 'conflict');
  await refused(admin.post('/users/import?invite=true', 'id\nnever'), 'conflict');
  await refused(admin.get('/users/never'), 'not_found');
  const token = await copy(id);
  useSettings({
    PASSWORD_SIGN_IN: 'false',
    OIDC_ISSUER: 'http://127.0.0.1:9',
    OIDC_CLIENT_ID: 'baton',
  });
  await refused(send(id, 'copy'), 'conflict');
  await refused(use(token), 'conflict');
});

test('an import invites its new people, failures show, and they can be sent again', async () => {
  const refusals = new Map([
    ['new0@example.com', 550],
    ['new1@example.com', 451],
    ['new2@example.com', 451],
  ]);
  const { admin, mails, account, received, counts } = await setUp({
    onRcptTo({ address }, _, done) {
      const responseCode = refusals.get(address);
      done(responseCode && Object.assign(new Error('No such mailbox'), { responseCode }));
    },
  });
  const [old, forgetful] = [await account(), await account({ password })];
  const rows = [...range(20).map((n) => `new${n},new${n}@example.com`), 'bare,', `${old},`];
  await ok(admin.post('/users/import?invite=true', ['id,email', ...rows].join('\n')));
  expect(await counts()).toMatchObject({ waiting: 20, uninvited: 1, no_address: 1 });
  await ok(ask(forgetful));
  await deliverAll();
  expect(mails.findIndex(({ text }) => text!.includes(forgetful))).toBeLessThan(8);
  expect(new Set(await received()).size).toBe(18);
  expect(await listAll(admin, '/invitations?status=failed&limit=2')).toMatchObject([
    { id: 'new0', willRetry: false, lastError: expect.stringContaining('No such mailbox') },
    { id: 'new1', willRetry: true },
    { id: 'new2', willRetry: true },
  ]);

  refusals.delete('new1@example.com');
  passTime(5000);
  expect(await received()).toHaveLength(1);
  refusals.clear();
  expect(await ok(admin.post('/invitations', { status: 'failed' }))).toEqual({ invited: 2 });
  expect(await ok(admin.post('/invitations', { status: 'uninvited' }))).toEqual({ invited: 1 });
  await ok(use((await received())[0]));
  expect(await counts()).toMatchObject({ sent: 20, waiting: 0, failed: 0, uninvited: 0 });
});

test('a server that refuses all for a while is given a rest', async () => {
  let isBusy = true;
  const { admin, received, counts } = await setUp({
    onMailFrom: (_, __, done) =>
      done(isBusy && Object.assign(new Error('Slow down'), { responseCode: 451 })),
  });
  const rows = range(12).map((n) => `slow${n},slow${n}@example.com`);
  await ok(admin.post('/users/import?invite=true', ['id,email', ...rows].join('\n')));
  await deliverAll();
  await deliverAll();
  expect(await counts()).toMatchObject({ failed: 8, waiting: 4 });
  isBusy = false;
  passTime(15_000);
  expect(await received()).toHaveLength(12);
});

test('a server that takes three connections, as Microsoft 365 does, refuses no invitation', async () => {
  let sending = 0;
  const { admin, received } = await setUp({
    onMailFrom(_, __, done) {
      const isCrowded = ++sending > 3;
      setTimeout(() => {
        sending--;
        done(isCrowded && Object.assign(new Error('Too many connections'), { responseCode: 432 }));
      }, 50);
    },
  });
  const rows = range(8).map((n) => `crowd${n},crowd${n}@example.com`);
  await ok(admin.post('/users/import?invite=true', ['id,email', ...rows].join('\n')));
  expect(await received()).toHaveLength(8);
});

test('a refusal that quotes the link is kept without it', async () => {
  let token = '';
  const { account, send, stateOf } = await setUp({
    async onData(stream, _, done) {
      const raw = (await stream.toArray()).join('').replaceAll('=\r\n', '');
      token = /#(\w{40})/.exec(raw)![1];
      done(new Error(`Suspicious link ${token}`));
    },
  });
  const id = await account();
  await ok(send(id));
  await deliverAll();
  expect((await stateOf(id)).lastError).toContain('Suspicious link …');
  await refused(check(token), 'forbidden');
});

test('a mail is in its reader’s language, else in that of whoever asked for it', async () => {
  const { mails, account, send } = await setUp();
  const [fresh, settled] = [await account(), await account()];
  await db().user.update({ where: { id: settled }, data: { browserLanguage: 'en' } });
  for (const id of [fresh, settled]) {
    await ok(send(id, 'mail', { 'accept-language': 'de-CH' }));
    await deliverAll();
  }
  await ok(ask(await account({ password }), { 'accept-language': 'de' }));
  await deliverAll();
  expect(mails).toMatchObject([
    { subject: 'Ihre Einladung zu Baton', text: expect.stringMatching(/Benutzername.*7 Tagen/s) },
    { subject: 'Your invitation to Baton' },
    { subject: expect.stringMatching(/neues Passwort/i), text: expect.stringContaining('Stunde') },
  ]);
});

test('A7 somebody is mailed about a token that another made for them, without the token', async () => {
  const { admin, mails } = await setUp();
  const ann = await person({ email: 'told@example.com' });
  await ok(ann.post(`/users/${ann.id}/tokens`, { name: 'Her own' }));
  const { token } = await ok(admin.post(`/users/${ann.id}/tokens`, { name: '<b>Reports</b>' }));
  await deliverAll();
  expect(mails).toMatchObject([
    {
      recipients: ['told@example.com'],
      subject: expect.stringContaining('<b>Reports</b>'),
      text: expect.stringContaining('http://127.0.0.1:3000/account\n'),
      html: expect.stringContaining('&lt;b&gt;Reports'),
    },
  ]);
  expect(JSON.stringify(mails)).not.toContain(token);
});

test.each(['mail', 'copy'])(
  'a stranger’s requests leave an admin’s link (%s) alive',
  async (by) => {
    const { admin, account, received, send, copy } = await setUp();
    async function pestered() {
      const id = await account();
      const first = by === 'copy' ? await copy(id) : (await ok(send(id)), await received())[0];
      let newest = '';
      for (let asked = 0; asked < 3; asked++) {
        passTime(HOUR_MS);
        await ok(ask(id));
        await ok(check(first));
        [newest] = await received();
      }
      const live = async () => [(await check(first)).status, (await check(newest)).status];
      expect(await live()).toEqual([200, 200]);
      return { id, first, live };
    }
    const used = await pestered();
    await ok(use(used.first));
    expect(await used.live()).toEqual([403, 403]);
    const replaced = await pestered();
    await copy(replaced.id);
    expect(await replaced.live()).toEqual([403, 403]);
    const aged = await pestered();
    passTime((7 * 24 - 3) * HOUR_MS);
    expect(await aged.live()).toEqual([403, 200]);
    const orphaned = await pestered();
    await ok(admin.put(`/users/${admin.id}`, { access: 'manager' }));
    expect(await orphaned.live()).toEqual([by === 'copy' ? 403 : 200, 200]);
  },
);

test('every change to a way in is mailed, and a reset revokes the tokens', async () => {
  const { admin, mails, account, copy } = await setUp();
  const id = await account();
  await ok(use(await copy(id)));
  const own = async (method: string, path: string, body: object) =>
    (await browserOf(id))(method, path, body);
  const put = (fields: object) => ok(admin.put(`/users/${id}`, fields));
  const other = { password: 'the one after' };
  const changes: [() => Promise<unknown>, RegExp | null, boolean][] = [
    [() => put({ password }), null, false],
    [() => enrolled(own, password), /app was set up/, false],
    [() => ok(own('POST', '/me/second-factor/recovery-codes', { password })), /codes/, false],
    [() => ok(own('POST', '/me/second-factor/turn-off', { password })), /turned off/, false],
    [() => enrolled(own, password), /app was set up/, false],
    [() => ok(admin.delete(`/users/${id}/second-factor`)), /reset your second factor/, true],
    [
      () =>
        ok(own('PUT', '/me/password', { currentPassword: password, newPassword: other.password })),
      /was changed/,
      false,
    ],
    [async () => ok(use(await copy(id))), /was reset/, true],
    [() => put({ ...other, email: 'elsewhere@example.com' }), /admin set your password/, true],
  ];
  for (const [change, subject, revokes] of changes) {
    const { token } = await issueToken(id, 'Reports');
    await change();
    await deliverAll();
    expect(await findCallerByToken(token), `${subject}`).toEqual(
      revokes ? undefined : expect.anything(),
    );
    expect(
      mails
        .splice(0)
        .map((mail) => [mail.recipients, mail.subject, mail.text!.includes('revoked')]),
    ).toEqual(subject ? [[[`${id}@example.com`], expect.stringMatching(subject), revokes]] : []);
  }
});
