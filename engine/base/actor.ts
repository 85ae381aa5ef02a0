export const ACCESS_LEVELS = ['worker', 'manager', 'admin'] as const;
export type Access = (typeof ACCESS_LEVELS)[number];

/** A person or a service, as the directory has them at this moment (rule I2). */
export interface Actor {
  id: string;
  kind: 'person' | 'service';
  name: string;
  access: Access;
  active: boolean;
  groups: string[];
  /** The queues that they are a member of. */
  queues: string[];
}

/** The service in whose name Baton itself acts. */
export const SYSTEM_ID = 'system';

export const ENGINE_ACTOR: Actor = {
  id: SYSTEM_ID,
  kind: 'service',
  name: 'Baton',
  access: 'admin',
  active: true,
  groups: [],
  queues: [],
};

/** A group that every manager and admin is counted in, without being listed. */
export const MANAGERS_GROUP = 'access:manager';

export function hasAccess(actor: Pick<Actor, 'access'>, level: Access): boolean {
  return ACCESS_LEVELS.indexOf(actor.access) >= ACCESS_LEVELS.indexOf(level);
}

export function groupsOf(actor: Pick<Actor, 'access' | 'groups'>): string[] {
  return hasAccess(actor, 'manager') ? [...actor.groups, MANAGERS_GROUP] : actor.groups;
}
