import type { Actor } from '@/engine/actor';
import type { WorkingCalendar } from '@/engine/time/working-calendar';
import { recordAudit } from '@/lib/audit/record-audit';
import { db } from '@/lib/db/client';
import { query } from '@/lib/db/query';
import { transaction } from '@/lib/db/transaction';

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
