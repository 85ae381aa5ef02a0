// Eligibility and routing restated as sets that a database can index. A property test keeps
// the lists built on them in agreement with `judge`.
import { groupsOf, type Actor } from '../base/actor';
import { MAX_ID_LENGTH } from '../base/ids';
import { candidatesOf, namesNobody } from './eligibility';
import { isStandalone, type Eligibility, type NewTask } from './task';

export const EVERYBODY = '*';
export const userPrincipal = (id: string): string => `u:${id}`;
export const groupPrincipal = (id: string): string => `g:${id}`;

// Nobody can have a longer id, and an index could not hold it.
const isPossible = (id: string): boolean => id.length <= MAX_ID_LENGTH;

export function principalsOf(actor: Actor): string[] {
  if (actor.kind === 'service') return [];
  return [EVERYBODY, userPrincipal(actor.id), ...groupsOf(actor).map(groupPrincipal)];
}

/** A person is eligible when one of their principals is here and they are not excluded. */
export function admittedPrincipals(eligibility: Eligibility): string[] {
  if (eligibility.failed.includes('excludedUsers')) return [];
  if (namesNobody(eligibility)) return [EVERYBODY];
  const { assignee } = eligibility;
  const { users, groups } = assignee ? { users: assignee, groups: [] } : candidatesOf(eligibility);
  return [
    ...new Set([
      ...users.filter(isPossible).map(userPrincipal),
      ...groups.filter(isPossible).map(groupPrincipal),
    ]),
  ];
}

/** Whose lists the task enters, inside its queue if it has one. */
export function offeredPrincipals(task: NewTask): string[] {
  if (task.queue === null && task.role !== null) return [groupPrincipal(task.role)];
  if (task.queue === null && isStandalone(task)) return [];
  return admittedPrincipals(task.eligibility);
}
