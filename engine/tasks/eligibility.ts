import { groupsOf, MANAGERS_GROUP, type Actor } from '../base/actor';
import type { Eligibility, NewTask } from './task';
import { isWithin, processesOf, type Work } from '../base/scope';

export const UNRESTRICTED: Eligibility = {
  assignee: null,
  candidateUsers: null,
  candidateGroups: null,
  candidates: null,
  excludedUsers: null,
  failed: [],
};

export type Verdict =
  | { eligible: false; ground: 'excluded' | 'exclusion_failed' | 'not_assignee' | 'not_candidate' }
  | { eligible: true; ground: 'granted' | 'assignee' | 'candidate' | 'unrestricted' }
  | { eligible: true; ground: 'candidate_group'; group: string };

type Person = Pick<Actor, 'id' | 'access' | 'groups' | 'leads'>;
type Judged = Pick<NewTask, 'eligibility' | 'holder' | 'granted'> & Work;

/** Rule A4: for a step of their team's process, a lead counts among the managers. */
export function groupsFor(task: Work, person: Person): string[] {
  const isLead = person.leads && processesOf(task).length > 0 && isWithin(person.leads, task);
  return isLead ? [...person.groups, MANAGERS_GROUP] : groupsOf(person);
}

export function namesNobody({
  assignee,
  candidateUsers,
  candidateGroups,
  candidates,
}: Eligibility): boolean {
  return !assignee && !candidateUsers && !candidateGroups && !candidates;
}

/** The ids that may stand for a user, and those that may stand for a group. */
export function candidatesOf(eligibility: Eligibility): { users: string[]; groups: string[] } {
  const either = eligibility.candidates ?? [];
  return {
    users: [...(eligibility.candidateUsers ?? []), ...either],
    groups: [...(eligibility.candidateGroups ?? []), ...either],
  };
}

/** The one verdict on whether the model allows a person to do a task (rules E3 to E5). */
export function judge(task: Judged, person: Person): Verdict {
  const { eligibility, holder, granted } = task;
  if (eligibility.excludedUsers?.includes(person.id))
    return { eligible: false, ground: 'excluded' };
  if (granted && holder === person.id) return { eligible: true, ground: 'granted' };
  if (eligibility.failed.includes('excludedUsers'))
    return { eligible: false, ground: 'exclusion_failed' };
  if (eligibility.assignee) {
    return eligibility.assignee.includes(person.id)
      ? { eligible: true, ground: 'assignee' }
      : { eligible: false, ground: 'not_assignee' };
  }
  if (namesNobody(eligibility)) return { eligible: true, ground: 'unrestricted' };

  const { users, groups } = candidatesOf(eligibility);
  if (users.includes(person.id)) return { eligible: true, ground: 'candidate' };
  const memberships = groupsFor(task, person);
  const group = groups.find((id) => memberships.includes(id));
  return group === undefined
    ? { eligible: false, ground: 'not_candidate' }
    : { eligible: true, ground: 'candidate_group', group };
}

export const isEligible = (task: Judged, person: Person): boolean => judge(task, person).eligible;
