import { groupBy, uniq, uniqBy } from 'es-toolkit';
import { READ_RECIPIENTS, SAVE_NOTIFICATIONS } from '@/lib/collaboration/store/notifications';
import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { publish } from '@/lib/tasks/store/hints/publish';
import {
  BURST_WINDOW_MS,
  planNotifications,
  topicOf,
  type Notice,
  type Recipient,
} from './plan-notifications';

function byRecipient(notices: Notice[]): Map<string, Notice[]> {
  const found = new Map<string, Notice[]>();
  const latest = uniqBy(notices.toReversed(), (one) => `${one.kind} ${topicOf(one)}`).reverse();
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
