import { generateSecret } from '@/lib/people/credentials/secrets';
import { db } from '@/lib/platform/db/client';
import { settings } from '@/lib/platform/settings/settings';
import { singleton } from '@/lib/platform/basics/singleton';

/** Generated when it is first wanted. Nodes that start together all get the one that won. */
export async function storedSecret(name: string): Promise<string> {
  await db().storedSetting.createMany({
    data: { name, value: generateSecret() },
    skipDuplicates: true,
  });
  return String((await db().storedSetting.findUniqueOrThrow({ where: { name } })).value);
}

const cache = singleton('authSecret', (): { secret?: string } => ({}));

/** What session cookies are encrypted with. */
export async function authSecret(): Promise<string> {
  return settings().AUTH_SECRET ?? (cache.secret ??= await storedSecret('auth-secret'));
}
