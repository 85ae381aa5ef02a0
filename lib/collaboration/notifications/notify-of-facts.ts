import { compact } from 'es-toolkit';
import { SYSTEM_ID } from '@/engine/base/actor';
import type { Fact } from '@/engine/tasks/fact';
import type { Task } from '@/engine/tasks/task';
import { AttentionFinder } from './attention';
import { notifyPeople } from './notify-people';
import type { Notice } from './plan-notifications';

const KIND_BY_TIER = { holder: 'assigned', audience: 'offered', admins: 'stranded' } as const;

/** A fact is judged by how its task stands now: an offer that was taken at once is no news. */
function isStillNews(fact: Fact, task: Task): boolean {
  if (task.locked) return false;
  if (task.holder === null || fact.type === 'reopened') return true;
  return task.holder === (fact.detail.to ?? fact.detail.holder);
}

async function noticeOf(fact: Fact, task: Task, finder: AttentionFinder): Promise<Notice | null> {
  if (fact.type === 'completed' && task.askedFrom !== null) {
    const to = compact([task.createdBy]);
    return { kind: 'answered', taskId: task.askedFrom, actor: fact.actor, to };
  }
  if (task.status !== 'open' || fact.type === 'completed' || fact.type === 'cancelled') return null;
  const about = { taskId: task.id, actor: fact.actor === SYSTEM_ID ? null : fact.actor };
  if (fact.type === 'escalated') {
    return { ...about, kind: 'escalated', to: (await finder.ofEscalation(task)).to };
  }
  if (!isStillNews(fact, task)) return null;
  const { tier, to } = await finder.of(task);
  const isReturned = tier === 'holder' && fact.detail.cause === 'sent_back';
  return { ...about, kind: isReturned ? 'returned' : KIND_BY_TIER[tier], to };
}

export async function notifyOfFacts(entries: { fact: Fact; task: Task }[]): Promise<void> {
  const finder = new AttentionFinder();
  const notices: Notice[] = [];
  for (const { fact, task } of entries) {
    const notice = await noticeOf(fact, task, finder);
    if (notice) notices.push(notice);
  }
  await notifyPeople(notices);
}
