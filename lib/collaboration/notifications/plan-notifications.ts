import { DateTime } from 'luxon';
import type { NotificationKind } from '@/engine/tasks/notifications';
import type { ChangedChoices, Choice } from './schemas';
import { DEFAULT_CHOICES } from './settings';

/** Past this many of one kind in one window, a person's notifications are counted, not listed. */
export const BURST_SIZE = 10;
export const BURST_WINDOW_MS = 5 * 60 * 1000;
const DIGEST_HOUR = 8;

export interface Notice {
  kind: NotificationKind;
  /** It is about one of these. */
  taskId?: string;
  caseId?: string;
  /** Who caused it. They are not told. */
  actor: string | null;
  to: string[];
}

export interface Recipient {
  id: string;
  timeZone: string | null;
  choices: ChangedChoices | null;
  isMailable: boolean;
  /** How many of each kind they have had lately. */
  recent: Partial<Record<NotificationKind, number>> | null;
}

export interface Planned extends Omit<Notice, 'to'> {
  userId: string;
  topic: string;
  count: number;
  inApp: boolean;
  mailAt: Date | null;
}

export const topicOf = ({ taskId, caseId }: Notice): string =>
  taskId ? `task:${taskId}` : `case:${caseId}`;

function nextDigest(timeZone: string | null, now: Date): Date {
  const local = DateTime.fromJSDate(now, { zone: timeZone ?? 'UTC' });
  const day = local.hour < DIGEST_HOUR ? local : local.plus({ days: 1 });
  return day.set({ hour: DIGEST_HOUR }).startOf('hour').toJSDate();
}

function mailTime(person: Recipient, { email }: Choice, earliest: Date): Date | null {
  if (email === 'off' || !person.isMailable) return null;
  return email === 'now' ? earliest : nextDigest(person.timeZone, earliest);
}

/** The rows for one person's notices, which are all of one kind. */
export function planNotifications(person: Recipient, notices: Notice[], now: Date): Planned[] {
  const latest = notices.at(-1);
  if (!latest) return [];
  const { kind } = latest;
  const choice = person.choices?.[kind] ?? DEFAULT_CHOICES[kind];
  const isBurst = (person.recent?.[kind] ?? 0) + notices.length > BURST_SIZE;
  const windowEnd = (Math.floor(now.getTime() / BURST_WINDOW_MS) + 1) * BURST_WINDOW_MS;
  const mailAt = mailTime(person, choice, isBurst ? new Date(windowEnd) : now);
  if (!choice.inApp && !mailAt) return [];

  const row = ({ taskId, caseId, actor }: Notice, topic: string, count: number): Planned => ({
    userId: person.id,
    inApp: choice.inApp,
    ...{ kind, taskId, caseId, actor, topic, count, mailAt },
  });
  return isBurst
    ? [row(latest, `burst:${windowEnd}`, notices.length)]
    : notices.map((notice) => row(notice, topicOf(notice), 1));
}
