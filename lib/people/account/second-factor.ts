import { msg } from '@/engine/base/message';
import type { Actor } from '@/engine/base/actor';
import {
  hashRecoveryCode,
  newAuthenticator,
  newRecoveryCodes,
  stepOfCode,
  tidyCode,
} from '@/lib/people/credentials/authenticator';
import { endSessionsOf } from '@/lib/people/credentials/sessions';
import { readUser } from '@/lib/people/directory/read-user';
import type { User } from '@/lib/people/directory/schemas';
import { shutOutOthers, warnOwner } from '@/lib/people/directory/secure-account';
import { changeAccount, confirmPassword } from '@/lib/people/sign-in/check-password';
import { seal } from '@/lib/people/sign-in/seal';
import { readSessionCookie } from '@/lib/people/sign-in/session-cookie';
import { changeDirectory } from '@/lib/people/store/change-directory';
import { READ_FACTOR, SECOND_FACTOR_RULE } from '@/lib/people/store/sign-in';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { db } from '@/lib/platform/db/client';
import { query } from '@/lib/platform/db/query';
import { readStored, writeStored } from '@/lib/platform/db/stored-settings';
import { invalidField, Problem } from '@/lib/platform/requests/problem';
import { settings } from '@/lib/platform/settings/settings';
import type { Enrolment, RecoveryCodes, SecondFactor, SecondFactorRule } from './schemas';

export const NO_FACTOR = { totpSecret: null, totpStep: null, recoveryHashes: [] };

export async function readSecondFactor({ id }: Actor): Promise<SecondFactor | undefined> {
  const [factor] = await query<SecondFactor>(READ_FACTOR, [id]);
  return factor;
}

/** Stores nothing, so an enrolment that is given up leaves the account as it was. */
export async function proposeAuthenticator(
  actor: Actor,
  password: string,
  headers: Headers,
): Promise<{ secret: string; uri: string }> {
  await confirmPassword(actor, password, headers);
  return newAuthenticator(`${actor.id} (${new URL(settings().PUBLIC_URL).hostname})`);
}

async function replaceRecoveryCodes(id: string): Promise<RecoveryCodes> {
  const recoveryCodes = newRecoveryCodes();
  const data = { recoveryHashes: recoveryCodes.map(hashRecoveryCode) };
  await db().user.update({ where: { id }, data });
  return { recoveryCodes };
}

/** Replaces any earlier app, and ends the other sessions: they were begun without this one. */
export async function enrol(
  actor: Actor,
  { password, secret, code }: Enrolment,
  headers: Headers,
): Promise<RecoveryCodes> {
  const account = await confirmPassword(actor, password, headers);
  const totpStep = stepOfCode(secret, tidyCode(code));
  if (totpStep === null) {
    throw invalidField(
      'code',
      msg('This code is wrong. Try the newest one, and check that your phone’s clock is right.'),
    );
  }
  const data = { totpSecret: await seal(secret), totpStep };
  const session = await readSessionCookie(headers);
  return changeAccount(account, async () => {
    await db().user.update({ where: { id: actor.id }, data });
    await endSessionsOf(actor.id, session);
    await recordAudit(actor, 'second_factor.enrolled', `user:${actor.id}`);
    await warnOwner(actor.id, 'second_factor.enrolled');
    return replaceRecoveryCodes(actor.id);
  });
}

export async function renewRecoveryCodes(
  actor: Actor,
  password: string,
  headers: Headers,
): Promise<RecoveryCodes> {
  const account = await confirmPassword(actor, password, headers);
  if (!account.totpSecret) throw new Problem('conflict', msg('Set up a second factor first.'));
  return changeAccount(account, async () => {
    await recordAudit(actor, 'recovery_codes.renewed', `user:${actor.id}`);
    await warnOwner(actor.id, 'recovery_codes.renewed');
    return replaceRecoveryCodes(actor.id);
  });
}

export async function turnOffSecondFactor(
  actor: Actor,
  password: string,
  headers: Headers,
): Promise<void> {
  const account = await confirmPassword(actor, password, headers);
  if (!account.totpSecret) return;
  await changeAccount(account, async () => {
    if ((await readSecondFactor(actor))?.required)
      throw new Problem('conflict', msg('An admin requires a second factor for your account.'));
    await db().user.update({ where: { id: actor.id }, data: NO_FACTOR });
    await recordAudit(actor, 'second_factor.removed', `user:${actor.id}`);
    await warnOwner(actor.id, 'second_factor.removed');
  });
}

/** For a lost phone, which may be signed in itself. */
export function resetSecondFactor(admin: Actor, id: string): Promise<User> {
  return changeDirectory(async () => {
    if (!(await readUser(id)).secondFactor) return readUser(id);
    if (id === admin.id)
      throw new Problem(
        'conflict',
        msg('Change your own under Account, which asks for your password.'),
      );
    await db().user.update({ where: { id }, data: NO_FACTOR });
    await shutOutOthers(admin, id, 'second_factor.reset');
    await recordAudit(admin, 'second_factor.reset', `user:${id}`);
    return readUser(id);
  });
}

export async function readSecondFactorRule(): Promise<SecondFactorRule> {
  return (await readStored<SecondFactorRule>(SECOND_FACTOR_RULE)) ?? { requiredOf: 'nobody' };
}

export function saveSecondFactorRule(
  admin: Actor,
  rule: SecondFactorRule,
): Promise<SecondFactorRule> {
  return changeDirectory(async () => {
    await writeStored(SECOND_FACTOR_RULE, rule);
    await recordAudit(admin, 'second_factor.required', 'directory', rule);
    return rule;
  });
}
