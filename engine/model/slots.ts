import type { Expression } from '../expressions/core/expression';
import type { Slots, UserTask } from './definition';

export const hasCandidates = ({ candidateUsers, candidateGroups, candidates }: Slots): boolean =>
  [candidateUsers, candidateGroups, candidates].some(Boolean);

export const namesPeople = (slots: Slots): boolean => !!slots.assignee || hasCandidates(slots);

/** Whether the model says nothing about who does a task (rule V7). */
export const isOpenToEverybody = ({ slots, fallback, queue }: UserTask): boolean =>
  !queue && !fallback && !namesPeople(slots);

/** Leaves out the slots that have no expression, which are undeclared (rule E1). */
export function declaredSlots(
  slots: Partial<Record<keyof UserTask['slots'], (Expression | null)[]>>,
): UserTask['slots'] {
  const entries = Object.entries(slots).map(([slot, all]) => [slot, all.filter(Boolean)] as const);
  return Object.fromEntries(entries.filter(([, expressions]) => expressions.length > 0));
}
