// What anybody may do, without signing in.
import { setTimeout as sleep } from 'node:timers/promises';
import { msg } from '@/engine/base/message';
import { ENGINE_ACTOR } from '@/engine/base/actor';
import { normaliseId } from '@/engine/base/ids';
import { hashNewPassword } from '@/lib/people/credentials/passwords';
import { hashSecret } from '@/lib/people/credentials/secrets';
import { endSessionsOf } from '@/lib/people/credentials/sessions';
import { shutOutOthers } from '@/lib/people/directory/secure-account';
import { ADDRESS_HEADER } from '@/lib/people/sign-in/check-password';
import { bucketKey } from '@/lib/people/sign-in/throttle';
import { changeDirectory } from '@/lib/people/store/change-directory';
import { canMailNow, FIND_BY_LINK, queueOwnLink } from '@/lib/people/store/password-links';
import { addAttempt, findAccount } from '@/lib/people/store/sign-in';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { askedLanguage } from '@/lib/platform/language/say';
import { Problem } from '@/lib/platform/requests/problem';
import { requirePasswordSignIn } from './link';
import type { LinkOwner } from './schemas';

/** Far longer than the writes that only a real account causes, so the answer's time shows nothing. */
const ANSWER_AFTER_MS = 200;

/** Limits go by what was typed. One by account would show that an id and an address belong together. */
export async function askForLink(username: string, headers: Headers): Promise<void> {
  requirePasswordSignIn();
  if (!(await canMailNow()))
    throw new Problem('conflict', msg('Baton can’t send mail here. Ask an admin for a link.'));
  const name = normaliseId(username);
  const buckets = [
    { key: bucketKey('link', 'address', headers.get(ADDRESS_HEADER)), size: 60, leakMs: 5000 },
    { key: bucketKey('link', 'name', name), size: 5, leakMs: 15 * 60_000 },
  ];
  for (const bucket of buckets) {
    if (await addAttempt(bucket)) continue;
    throw new Problem(
      'rate_limited',
      msg('Too many links were asked for. Use the newest mail, or try again in 15 minutes.'),
    );
  }
  await Promise.all([
    sleep(ANSWER_AFTER_MS),
    transaction(async () => {
      const { id = '' } = (await findAccount(name)) ?? {};
      if (await queueOwnLink(id, askedLanguage()))
        await recordAudit(ENGINE_ACTOR, 'password.link_requested', `user:${id}`);
    }),
  ]);
}

/** Leaves the link as it is, since mail scanners open links too. */
export async function readLinkOwner(token: string): Promise<LinkOwner> {
  requirePasswordSignIn();
  const [owner] = await query<LinkOwner>(FIND_BY_LINK, [hashSecret(token), clock.now()]);
  if (owner) return owner;
  throw new Problem(
    'forbidden',
    msg('This link has expired, has been used, or was replaced by a newer one.'),
  );
}

/** It signs nobody in, so a second factor is still asked for. The new password ends the link. */
export async function choosePassword(token: string, password: string): Promise<LinkOwner> {
  const passwordHash = await hashNewPassword(password, 'password', (await readLinkOwner(token)).id);
  return changeDirectory(async () => {
    const owner = await readLinkOwner(token);
    await db().user.update({ where: { id: owner.id }, data: { passwordHash } });
    if (owner.isInvitation) await endSessionsOf(owner.id);
    else await shutOutOthers(owner, owner.id, 'password.reset');
    await recordAudit(
      owner,
      owner.isInvitation ? 'invitation.accepted' : 'password.reset',
      `user:${owner.id}`,
    );
    return owner;
  });
}
