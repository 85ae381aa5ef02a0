// Eligibility and routing restated as sets that a database can index. A property test keeps
// the lists built on them in agreement with `judge`.
import { groupsOf, MANAGERS_GROUP, type Actor } from '../base/actor';
import { MAX_ID_LENGTH } from '../base/ids';
import { candidatesOf, namesNobody } from './eligibility';
import { isStandalone, type NewTask } from './task';
import { processesOf, type Work } from '../base/scope';

export const EVERYBODY = '*';
export const userPrincipal = (id: string): string => `u:${id}`;
export const groupPrincipal = (id: string): string => `g:${id}`;
/** The leads of every team that has this process. Teams can change, and no task need be rewritten. */
export const leadPrincipal = (processId: string): string => `l:${processId}`;

// Nobody can have a longer id, and an index could not hold it.
const isPossible = (id: string): boolean => id.length <= MAX_ID_LENGTH;

export function principalsOf(actor: Actor): string[] {
  if (actor.kind === 'service') return [];
  const led = actor.leads?.processes ?? [];
  return [
    EVERYBODY,
    userPrincipal(actor.id),
    ...groupsOf(actor).map(groupPrincipal),
    ...led.map(leadPrincipal),
  ];
}

/** `groupsFor` from the task's side. */
export function groupPrincipals(groups: string[], task: Work): string[] {
  const leads = groups.includes(MANAGERS_GROUP) ? processesOf(task).map(leadPrincipal) : [];
  return [...new Set([...groups.map(groupPrincipal), ...leads])];
}

/** A person is eligible when one of their principals is here and they are not excluded. */
export function admittedPrincipals(task: Pick<NewTask, 'eligibility'> & Work): string[] {
  const { eligibility } = task;
  if (eligibility.failed.includes('excludedUsers')) return [];
  if (namesNobody(eligibility)) return [EVERYBODY];
  const { assignee } = eligibility;
  const { users, groups } = assignee ? { users: assignee, groups: [] } : candidatesOf(eligibility);
  return [
    ...new Set([
      ...users.filter(isPossible).map(userPrincipal),
      ...groupPrincipals(groups.filter(isPossible), task),
    ]),
  ];
}

/** Whose lists the task enters, inside its queue if it has one. */
export function offeredPrincipals(task: NewTask): string[] {
  if (task.queue === null && task.role !== null) return groupPrincipals([task.role], task);
  if (task.queue === null && isStandalone(task)) return [];
  return admittedPrincipals(task);
}
