import { sumBy } from 'es-toolkit';
import { describeNews, pathOfNews, subjectOf } from '@/engine/tasks/notifications';
import type { Notification } from './schemas';

const MAX_LISTED = 50;

/** A name with a line break in it must not pass for a line of Baton's own. */
const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ');

function headline(news: Notification): string {
  return oneLine(
    news.count === 1 ? `${describeNews(news)}: ${subjectOf(news)}` : describeNews(news),
  );
}

/** One plain-text email for one or many notifications: names and links, and no process data. */
export function writeMail(news: Notification[], origin: string): { subject: string; text: string } {
  const [only] = news.length === 1 ? news : [];
  const unlisted = news.length - MAX_LISTED;
  const paragraphs = [
    ...news.slice(0, MAX_LISTED).map((each) => `${headline(each)}\n${origin}${pathOfNews(each)}`),
    ...(unlisted > 0 ? [`And ${unlisted} more:\n${origin}/`] : []),
    `Choose what Baton sends you:\n${origin}/account/notifications`,
  ];
  return {
    subject: only ? headline(only) : `${sumBy(news, ({ count }) => count)} updates in Baton`,
    text: `${paragraphs.join('\n\n')}\n`,
  };
}
