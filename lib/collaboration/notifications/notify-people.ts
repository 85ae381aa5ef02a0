import { groupBy, uniq, uniqBy } from 'es-toolkit';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { publish } from '@/lib/tasks/store/hints/publish';
import {
  BURST_WINDOW_MS,
  planNotifications,
  type Notice,
  type Recipient,
} from './plan-notifications';
import { HAS_MAIL_SERVER } from './settings';

const READ_RECIPIENTS = `
  SELECT u.id, u.time_zone AS "timeZone", u.email IS NOT NULL AND ${HAS_MAIL_SERVER} AS "isMailable",
    (SELECT choices FROM notification_settings WHERE user_id = u.id),
    (SELECT json_object_agg(kind, total) FROM (
      SELECT kind, sum(count) AS total FROM notifications WHERE user_id = u.id AND created_at > $2 GROUP BY kind
    ) kinds) AS recent
  FROM users u WHERE u.id = ANY ($1)`;

const SAVE_NOTIFICATIONS = `
  INSERT INTO notifications AS n (user_id, kind, topic, task_id, count, actor, in_app, mail_at, created_at)
  SELECT r.*, $2 FROM jsonb_to_recordset($1) AS r (
    "userId" text, kind text, topic text, "taskId" int8, count int4, actor text, "inApp" bool, "mailAt" timestamptz)
  ORDER BY "userId", kind, "taskId"
  ON CONFLICT (user_id, kind, topic) DO UPDATE SET
    count = excluded.count + CASE WHEN n.topic LIKE 'burst:%' AND n.read_at IS NULL THEN n.count ELSE 0 END,
    task_id = excluded.task_id, actor = excluded.actor, in_app = excluded.in_app,
    mail_at = excluded.mail_at, created_at = excluded.created_at, read_at = NULL`;

function byRecipient(notices: Notice[]): Map<string, Notice[]> {
  const found = new Map<string, Notice[]>();
  const latest = uniqBy(notices.toReversed(), ({ kind, taskId }) => `${kind} ${taskId}`).reverse();
  for (const notice of latest) {
    for (const id of notice.to.filter((id) => id !== notice.actor)) {
      const list = found.get(id) ?? [];
      list.push(notice);
      found.set(id, list);
    }
  }
  return found;
}

/** Writes notifications as each person has chosen, in two statements however many there are. */
export async function notifyPeople(notices: Notice[]): Promise<void> {
  const noticesOf = byRecipient(notices);
  if (!noticesOf.size) return;
  const now = clock.now();
  const since = new Date(now.getTime() - BURST_WINDOW_MS);
  const people = await query<Recipient>(READ_RECIPIENTS, [[...noticesOf.keys()], since]);
  const rows = people.flatMap((person) =>
    Object.values(groupBy(noticesOf.get(person.id) ?? [], ({ kind }) => kind)).flatMap((alike) =>
      planNotifications(person, alike, now),
    ),
  );
  await query(SAVE_NOTIFICATIONS, [JSON.stringify(rows), now]);
  const shown = rows.filter(({ inApp }) => inApp);
  publish({ kind: 'notified', ids: uniq(shown.map(({ userId }) => userId)) });
}
