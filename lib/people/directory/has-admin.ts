import { db } from '@/lib/platform/db/client';

/** Whether an active person, other than these, is an admin. A service can't sign in to put things right. */
export async function hasAdmin(besides: string[] = []): Promise<boolean> {
  const admins = await db().user.findMany({
    where: { kind: 'person', access: 'admin', active: true },
    select: { id: true },
  });
  const leftOut = new Set(besides);
  return admins.some(({ id }) => !leftOut.has(id));
}
