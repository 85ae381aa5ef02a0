import { groupsOf, type Actor } from './actor';
import type { JsonObject } from './json';

/** The person whose start or completion moves a process. A service or a timer is nobody. */
export interface ActingPerson {
  id: string;
  groups: string[];
}

/** The names under which expressions read the acting person. No variable can stand in (rule V9). */
export const ACTING_ID = 'authenticatedUserId';
export const ACTING_GROUPS = 'currentUserGroups()';

export const isActingName = (name: string): boolean => name === ACTING_ID || name === ACTING_GROUPS;

export const asActing = (actor: Actor | undefined): ActingPerson | undefined =>
  actor?.kind === 'person' ? { id: actor.id, groups: groupsOf(actor) } : undefined;

/** The acting person, under those of the names that stand for them. */
export function actingValues(
  person: ActingPerson | undefined,
  names: readonly string[] = [ACTING_ID, ACTING_GROUPS],
): JsonObject {
  const values: JsonObject = {};
  if (names.includes(ACTING_ID)) values[ACTING_ID] = person?.id ?? null;
  if (names.includes(ACTING_GROUPS)) values[ACTING_GROUPS] = person?.groups ?? null;
  return values;
}
