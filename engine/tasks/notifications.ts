import { caseLabel, type InCase } from './reference';

export const NOTIFICATION_KINDS = [
  'assigned',
  'offered',
  'due',
  'escalated',
  'mentioned',
  'stranded',
  'returned',
  'answered',
  'message',
  'ended',
] as const;
export type NotificationKind = (typeof NOTIFICATION_KINDS)[number];

/** Nobody can switch off the news that a token was made in their name (rule A7). */
export const NEWS_KINDS = [...NOTIFICATION_KINDS, 'token'] as const;
export type NewsKind = (typeof NEWS_KINDS)[number];

export interface News {
  kind: NewsKind;
  /** How many tasks it stands for. */
  count: number;
  /** Null when Baton itself acted. */
  actorName: string | null;
  /** Of an `ended` case. */
  outcome?: string | null;
  isCancelled?: boolean;
}

/** What has happened, in the words of both the bell and the email. Its `subjectOf` follows it. */
export function describeNews({ kind, count, actorName, outcome, isCancelled }: News): string {
  if (kind === 'token') return `${actorName ?? 'An admin'} made an API token that acts as you`;
  const who = actorName ?? 'Somebody';
  const ending = outcome ? `ended as “${outcome}”` : 'has ended';
  const many = count.toLocaleString('en');
  const [one, several] = {
    assigned: [
      actorName ? `${actorName} assigned you a task` : 'A task was assigned to you',
      `${many} tasks were assigned to you`,
    ],
    offered: ['A task is offered to you', `${many} tasks were offered to you`],
    due: ['A task is due', `${many} tasks are due`],
    escalated: ['A task was escalated to you', `${many} tasks were escalated to you`],
    mentioned: [`${who} mentioned you`, `You were mentioned ${many} times`],
    stranded: ['A task has nobody to do it', `${many} tasks have nobody to do them`],
    returned: [`${who} sent a step back to you`, `${many} steps were sent back to you`],
    answered: [`${who} answered your question`, `${many} questions were answered`],
    message: [`${who} wrote to you`, `There are ${many} new messages`],
    ended: [
      `Your request ${isCancelled ? 'was cancelled' : ending}`,
      `${many} of your requests have ended`,
    ],
  }[kind] as [string, string];
  return count === 1 ? one : several;
}

/** The task or the case that a notification is about, with the case's reference. */
export const subjectOf = (news: InCase & { taskName: string }): string =>
  [news.taskName, caseLabel(news)].filter(Boolean).join(' · ');

/** The page that shows what a notification is about. */
export function pathOfNews(news: News & InCase & { taskId: string | null }): string {
  const { kind, count, taskId, caseId } = news;
  if (kind === 'token') return '/account';
  const own = taskId === null ? `/cases/${caseId}` : `/tasks/${taskId}`;
  if (count === 1) return kind === 'ended' ? `${own}?view=started` : own;
  return {
    mentioned: own,
    answered: own,
    message: own,
    ended: '/?view=started',
    returned: '/',
    assigned: '/',
    due: '/?sort=due',
    offered: '/?view=available',
    escalated: '/?view=escalated',
    stranded: '/manage/attention',
  }[kind];
}
