import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import type { Message } from '@/lib/collaboration/distribution/distributor';
import { queueDeliveries } from '@/lib/collaboration/store/deliveries';
import { settings } from '@/lib/platform/settings/settings';
import { NOTIFICATION_COLUMNS } from '@/lib/collaboration/store/notifications';
import type { Notification } from './schemas';
import { writeMail } from './write-mail';

const PEOPLE_AT_ONCE = 100;

// A node that waited for another's row locks finds `mail_at` cleared, and takes nothing.
const TAKE_DUE = `
  WITH taken AS (
    UPDATE notifications SET mail_at = NULL
    WHERE mail_at <= $1 AND user_id IN (
      SELECT DISTINCT user_id FROM notifications WHERE mail_at <= $1 LIMIT ${PEOPLE_AT_ONCE})
    RETURNING *
  )
  SELECT (SELECT email FROM users WHERE id = user_id AND active), json_agg(news ORDER BY news.id) AS news
  FROM taken n JOIN tasks t ON t.id = n.task_id,
    LATERAL (SELECT ${NOTIFICATION_COLUMNS}) news
  GROUP BY user_id`;

/** Makes one email for each person out of what is due to them and unread. True if there may be more. */
export function queueMail(): Promise<boolean> {
  return transaction(async () => {
    const people = await query<{ email: string | null; news: Notification[] }>(TAKE_DUE, [
      clock.now(),
    ]);
    const messages = people.flatMap(({ email, news }): Message[] => {
      const unread = news.filter((each) => each.unread);
      if (!email || !unread.length) return [];
      return [{ type: 'mail', data: { to: email, ...writeMail(unread, settings().PUBLIC_URL) } }];
    });
    await queueDeliveries({ kind: 'email' }, messages);
    return people.length === PEOPLE_AT_ONCE;
  });
}
