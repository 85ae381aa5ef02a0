export const ACCESS_LEVELS = ['worker', 'auditor', 'manager', 'admin'] as const;
export type Access = (typeof ACCESS_LEVELS)[number];

/** What the teams that somebody leads have between them (rule A2). */
export interface TeamWork {
  processes: string[];
  queues: string[];
  groups: string[];
  /** Everybody in those groups. */
  members: string[];
}

/** The token that a request came with. Without scopes it can do what its owner can. */
export interface ActingToken {
  id: string;
  name: string;
  scopes: string[] | null;
  expiresAt: string | null;
}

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
  /** Absent unless they lead a team. */
  leads?: TeamWork | null;
  token?: ActingToken;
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

export const MANAGER_LEVELS: Access[] = ['manager', 'admin'];

export function groupsOf(actor: Pick<Actor, 'access' | 'groups'>): string[] {
  return MANAGER_LEVELS.includes(actor.access) ? [...actor.groups, MANAGERS_GROUP] : actor.groups;
}
