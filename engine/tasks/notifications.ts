export const NOTIFICATION_KINDS = [
  'assigned',
  'offered',
  'due',
  'escalated',
  'mentioned',
  'stranded',
] as const;
export type NotificationKind = (typeof NOTIFICATION_KINDS)[number];

export interface News {
  kind: NotificationKind;
  /** How many tasks it stands for. */
  count: number;
  /** Null when Baton itself acted. */
  actorName: string | null;
}

/** What has happened, in the words of both the bell and the email. The task's name follows it. */
export function describeNews({ kind, count, actorName }: News): string {
  const many = count.toLocaleString('en');
  const [one, several] = {
    assigned: [
      actorName ? `${actorName} assigned you a task` : 'A task was assigned to you',
      `${many} tasks were assigned to you`,
    ],
    offered: ['A task is offered to you', `${many} tasks were offered to you`],
    due: ['A task is due', `${many} tasks are due`],
    escalated: ['A task was escalated to you', `${many} tasks were escalated to you`],
    mentioned: [`${actorName ?? 'Somebody'} mentioned you`, `You were mentioned ${many} times`],
    stranded: ['A task has nobody to do it', `${many} tasks have nobody to do them`],
  }[kind] as [string, string];
  return count === 1 ? one : several;
}

/** The page that shows what a notification is about. */
export function pathOfNews({ kind, count, taskId }: News & { taskId: string }): string {
  if (count === 1 || kind === 'mentioned') return `/tasks/${taskId}`;
  return {
    assigned: '/',
    due: '/?sort=due',
    offered: '/?view=available',
    escalated: '/?view=escalated',
    stranded: '/manage/attention',
  }[kind];
}
