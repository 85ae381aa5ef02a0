import { SYSTEM_ID, type Actor, type TeamWork } from '../../base/actor';
import type { Cause } from '../cause';
import { isActivePerson } from '../checks';
import type { Birth } from '../create';
import { judge } from '../eligibility';
import { fact, type Fact } from '../fact';
import { heldBy } from '../holding';
import type { NewTask } from '../task';
import { isWithin } from '../../base/scope';

export interface Absence {
  substitute: string | null;
  /** The manager who set or approved it. */
  approvedBy: string | null;
  /** Where only leads have approved it: each of them, with the work that their word covers. */
  leads?: { id: string; work: TeamWork }[] | null;
  /** A lead arranged it, and not the absent person, so it moves nothing but the lead's work. */
  setByLead?: boolean;
}

/** Who is away at this moment, and everybody whom a move could involve. */
export interface Cover {
  absences: ReadonlyMap<string, Absence>;
  people: ReadonlyMap<string, Actor>;
}

export interface Move {
  fields: Partial<NewTask>;
  fact: Fact;
}

type Link = [absent: string, absence: Absence];

/** The absences passed on the way to somebody who is here; null for a cycle or a dead end. */
function followSubstitutes(
  from: string,
  { absences }: Cover,
): { to: string; chain: Link[] } | null {
  const chain = new Map<string, Absence>();
  let person = from;
  for (let absence = absences.get(person); absence; absence = absences.get(person)) {
    if (absence.substitute === null || chain.has(person)) return null;
    chain.set(person, absence);
    person = absence.substitute;
  }
  return { to: person, chain: [...chain] };
}

/** Whether a person may take the task as they are, only with a grant, or not at all. */
function admission(
  task: NewTask,
  person: Actor | null,
  mayGrant: boolean,
): 'eligible' | 'granted' | null {
  if (!isActivePerson(person)) return null;
  const verdict = judge({ ...task, granted: false }, person);
  if (verdict.eligible) return 'eligible';
  return mayGrant && verdict.ground !== 'excluded' ? 'granted' : null;
}

function move(task: NewTask, to: string, granted: boolean, at: string, cause: Cause): Move {
  const stamp = { actor: SYSTEM_ID, at };
  // The task is only lent, and what it was put off for has not happened any sooner.
  const { followUpAt, holderSnoozed } = task;
  return {
    fields: { ...heldBy(task, to, stamp), granted, followUpAt, holderSnoozed },
    fact: fact('reassigned', stamp, {
      from: task.holder,
      to,
      reason: null,
      granted,
      role: task.role,
      ...cause,
    }),
  };
}

/** What an absence may do with a task that `from` would hold (rule A3). */
function powerOver(task: NewTask, [from, absence]: Link, to: string): 'grant' | 'move' | null {
  const { approvedBy, leads, setByLead } = absence;
  const approvers = leads
    ? leads.filter(({ work }) => isWithin(work, { ...task, holder: from })).map(({ id }) => id)
    : [approvedBy];
  if (approvers.some((id) => id !== null && id !== to)) return 'grant';
  return setByLead && approvers.length === 0 ? null : 'move';
}

function toSubstitute(task: NewTask, owner: string, cover: Cover, now: string): Move | null {
  const found = followSubstitutes(owner, cover);
  if (!found || found.to === task.holder) return null;

  const { to, chain } = found;
  const powers = chain.map((link) => powerOver(task, link, to));
  if (powers.includes(null)) return null;
  const isApproved = powers.every((power) => power === 'grant');
  const admitted = admission(task, cover.people.get(to) ?? null, isApproved);
  if (!admitted) return null;

  const granted = admitted === 'granted';
  const approver = chain[0]?.[1].approvedBy ?? null;
  const grant = granted && { causeParameters: { owner, approver } };
  const moved = move(task, to, granted, now, { cause: 'absence', ...grant });
  const coveredGrant = task.coveringFor === null ? task.granted : task.coveredGrant;
  return { ...moved, fields: { ...moved.fields, coveringFor: owner, coveredGrant } };
}

function backToOwner(task: NewTask, owner: string, cover: Cover, now: string): Move {
  const admitted = admission(task, cover.people.get(owner) ?? null, task.coveredGrant);
  if (admitted) return move(task, owner, admitted === 'granted', now, { cause: 'absence_ended' });

  // They have left, or lost the right to it, so it stays where it is.
  const changes = { coveringFor: null };
  return {
    fields: { ...changes, coveredGrant: false },
    fact: fact('updated', { actor: SYSTEM_ID, at: now }, { changes, cause: 'absence_ended' }),
  };
}

/** Where absences put a held task now. Null leaves it, on the attention list if its holder is away. */
export function coverMove(task: NewTask, cover: Cover, now: string): Move | null {
  const owner = task.coveringFor ?? task.holder;
  if (owner === null || task.status !== 'open' || task.locked) return null;
  if (cover.absences.has(owner)) return toSubstitute(task, owner, cover, now);
  return task.coveringFor === null ? null : backToOwner(task, owner, cover, now);
}

/** A task born held by somebody who is away goes straight on to their substitute. */
export function coveredBirth(birth: Birth, cover: Cover): Birth {
  const { task, facts } = birth;
  const moved = coverMove(task, cover, task.createdAt);
  return moved
    ? { ...birth, task: { ...task, ...moved.fields }, facts: [...facts, moved.fact] }
    : birth;
}
