import type { ActingPerson } from './acting-person';

/** All that the engine takes from the outside world, so that it has no clock of its own. */
export interface Environment {
  /** ISO 8601, in UTC. */
  now: string;
  /** The IANA zone of cron patterns, of today, and of times that name no offset. */
  timeZone: string;
  person?: ActingPerson;
  /** A fresh version 4 UUID. Only a running process has a source of chance. */
  uuid?: () => string;
}
