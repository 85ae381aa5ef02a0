import type { Actor } from '../actor';
import { isOfferedTo } from './audience';
import { isEligible } from './eligibility';
import { admittedPrincipals, offeredPrincipals, principalsOf } from './principals';
import type { NewTask } from './task';
import type { Surroundings } from './troubles';

/** The active people, arranged to answer "who could do this?" without asking each of them. */
export class Workforce {
  private readonly byId: Map<string, Actor>;
  private readonly byPrincipal = new Map<string, Actor[]>();

  constructor(
    people: Actor[],
    private readonly absent: ReadonlySet<string>,
  ) {
    this.byId = new Map(people.map((person) => [person.id, person]));
    for (const person of people) {
      for (const principal of principalsOf(person)) {
        const members = this.byPrincipal.get(principal);
        if (members) members.push(person);
        else this.byPrincipal.set(principal, [person]);
      }
    }
  }

  private find(principals: string[], accepts: (person: Actor) => boolean, most: number): string[] {
    const found = new Set<string>();
    for (const principal of principals) {
      for (const person of this.byPrincipal.get(principal) ?? []) {
        if (accepts(person) && found.add(person.id).size === most) return [...found];
      }
    }
    return [...found];
  }

  surroundings(task: NewTask): Surroundings {
    const isOther = (person: Actor): boolean =>
      person.id !== task.holder && isEligible(task, person);
    return {
      holder: this.byId.get(task.holder ?? '') ?? null,
      holderIsAbsent: this.absent.has(task.holder ?? ''),
      anybodyEligible: this.find(admittedPrincipals(task.eligibility), isOther, 1).length > 0,
      anybodyOffered:
        this.find(offeredPrincipals(task), (person) => isOfferedTo(task, person), 1).length > 0,
    };
  }

  /**
   * Speaks for all tasks that differ from this one only in whom they exclude, and not in how many.
   * Such a task is stranded if it excludes everybody listed; null means that none can be.
   */
  lastResorts(task: NewTask): string[] | null {
    if (task.holder !== null) {
      const holder = this.byId.get(task.holder);
      return holder && !this.absent.has(holder.id) && isEligible(task, holder) ? null : [];
    }
    const exclusions = task.eligibility.excludedUsers?.length ?? 0;
    const unexcluding = { ...task, eligibility: { ...task.eligibility, excludedUsers: null } };
    const able = this.find(
      offeredPrincipals(task),
      (person) => isOfferedTo(unexcluding, person),
      exclusions + 1,
    );
    return able.length > exclusions ? null : able;
  }
}
