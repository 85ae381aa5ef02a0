import type { Actor } from '@/engine/base/actor';
import type { WorkingCalendar } from '@/engine/base/time/working-calendar';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { db } from '@/lib/platform/db/client';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';

const name = 'working-calendar';

export async function readCalendar(): Promise<WorkingCalendar | null> {
  const [row] = await query<{ value: WorkingCalendar }>(
    'SELECT value FROM stored_settings WHERE name = $1',
    [name],
  );
  return row?.value ?? null;
}

export function saveCalendar(admin: Actor, calendar: WorkingCalendar): Promise<void> {
  const value = { ...calendar };
  return transaction(async () => {
    await db().storedSetting.upsert({
      where: { name },
      create: { name, value },
      update: { value },
    });
    await recordAudit(admin, 'calendar.saved', 'calendar', value);
  });
}

export function removeCalendar(admin: Actor): Promise<void> {
  return transaction(async () => {
    await db().storedSetting.deleteMany({ where: { name } });
    await recordAudit(admin, 'calendar.removed', 'calendar');
  });
}
