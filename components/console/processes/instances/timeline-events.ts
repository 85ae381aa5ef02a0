import { sortBy } from 'es-toolkit';
import type { InstanceDetail } from '@/lib/processes/instances/schemas';
import type { TaskHeader } from '@/lib/tasks/store/schemas';

export interface TimelineEvent {
  at: string;
  /** The id of whoever did it. Without one, `text` is a sentence of its own. */
  actor?: string | null;
  text: string;
  tone?: 'accent' | 'success' | 'danger';
  quote?: string | null;
}

function eventsOfTask(task: TaskHeader): TimelineEvent[] {
  const { holder, assignedAt, closedAt, completedBy } = task;
  const name = `“${task.name}”`;
  const events: TimelineEvent[] = [];
  if (assignedAt !== task.createdAt)
    events.push({ at: task.createdAt, text: `${name} was created` });
  if (assignedAt) {
    const verb = task.assignedBy === holder ? 'claimed' : 'was given';
    events.push({ at: assignedAt, actor: holder, text: `${verb} ${name}`, tone: 'accent' });
  }
  if (closedAt) {
    events.push(
      completedBy
        ? { at: closedAt, actor: completedBy, text: `completed ${name}`, tone: 'success' }
        : { at: closedAt, text: `${name} was cancelled` },
    );
  }
  return events;
}

function endingOf(instance: InstanceDetail): TimelineEvent[] {
  const { endedAt: at, status, outcome, cancellation } = instance;
  if (!at) return [];
  if (status === 'completed')
    return [{ at, text: outcome ? `It ended as “${outcome}”` : 'It completed' }];
  if (!cancellation) return [{ at, text: 'It was cancelled', tone: 'danger' }];
  return [
    {
      at,
      actor: cancellation.by,
      text: cancellation.by === instance.startedBy ? 'withdrew it' : 'cancelled it',
      tone: 'danger',
      quote: cancellation.reason,
    },
  ];
}

/** The outline, oldest first. Earlier holders of a task are in that task's own history. */
export function timelineOf(
  instance: InstanceDetail,
  tasks: TaskHeader[],
  changes: TimelineEvent[],
): TimelineEvent[] {
  const { startedAt, startedBy, endedAt } = instance;
  // The tasks that the end withdraws are closed just after it.
  const ofTasks = tasks
    .flatMap(eventsOfTask)
    .map((event) => (endedAt && event.at > endedAt ? { ...event, at: endedAt } : event));
  const incidents = instance.incidents.map(
    ({ createdAt, elementId, elementName }): TimelineEvent => ({
      at: createdAt,
      text: `It got stuck at “${elementName ?? elementId}”`,
      tone: 'danger',
    }),
  );
  return [
    { at: startedAt, actor: startedBy, text: startedBy ? 'started it' : 'It started' },
    ...sortBy([...ofTasks, ...incidents, ...changes, ...endingOf(instance)], ['at']),
  ];
}
