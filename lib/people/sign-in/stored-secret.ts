import { db } from '@/lib/platform/db/client';
import { generateSecret } from '@/lib/people/credentials/secrets';

/** Generated when it is first wanted. Nodes that start together all get the one that won. */
export async function storedSecret(name: string): Promise<string> {
  await db().storedSetting.createMany({
    data: { name, value: generateSecret() },
    skipDuplicates: true,
  });
  return String((await db().storedSetting.findUniqueOrThrow({ where: { name } })).value);
}
