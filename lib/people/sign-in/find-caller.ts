import { SYSTEM_ID, type Actor } from '@/engine/base/actor';
import { clock } from '@/lib/platform/basics/clock';
import { queryByKey } from '@/lib/platform/db/query-by-key';
import { ACTOR_COLUMNS, PROFILE_COLUMNS } from '@/lib/people/store/actor';
import type { User } from '@/lib/people/directory/schemas';
import { settings } from '@/lib/platform/settings/settings';
import { hashSecret, isSameSecret } from '@/lib/people/credentials/secrets';
import { readSessionCookie } from './session-cookie';

/** An actor with their profile, which saves GET /me a second statement. */
export type Caller = Actor & User;

const activeUser = (id: string): string =>
  `SELECT ${ACTOR_COLUMNS}, ${PROFILE_COLUMNS} FROM users u WHERE u.active AND u.id = ${id}`;

const BY_ID = activeUser('$1');
const BY_TOKEN = activeUser('(SELECT user_id FROM tokens WHERE hash = $1)');
const BY_SESSION = activeUser('(SELECT user_id FROM sessions WHERE hash = $1 AND expires_at > $2)');

export async function findCallerByToken(token: string): Promise<Caller | undefined> {
  const { ADMIN_TOKEN } = settings();
  const [caller] = await (ADMIN_TOKEN && isSameSecret(token, ADMIN_TOKEN)
    ? queryByKey<Caller>(BY_ID, [SYSTEM_ID])
    : queryByKey<Caller>(BY_TOKEN, [hashSecret(token)]));
  return caller;
}

export async function findCallerByCookie(
  headers: Pick<Headers, 'get'>,
): Promise<Caller | undefined> {
  const session = await readSessionCookie(headers);
  if (!session) return undefined;
  const [caller] = await queryByKey<Caller>(BY_SESSION, [hashSecret(session), clock.now()]);
  return caller;
}
