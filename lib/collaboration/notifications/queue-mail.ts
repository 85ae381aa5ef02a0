import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import { queueDeliveries, type Message } from '@/lib/collaboration/store/deliveries';
import { settings } from '@/lib/platform/settings/settings';
import { PEOPLE_AT_ONCE, TAKE_DUE_MAIL } from '@/lib/collaboration/store/notifications';
import type { Notification } from './schemas';
import { writeMail } from './write-mail';

/** Makes one email for each person out of what is due to them and unread. True if there may be more. */
export function queueMail(): Promise<boolean> {
  return transaction(async () => {
    const people = await query<{ email: string | null; news: Notification[] }>(TAKE_DUE_MAIL, [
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
