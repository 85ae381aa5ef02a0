import { groupsOf, type Actor } from '@/engine/base/actor';
import { EVERYBODY, groupPrincipal, userPrincipal } from '@/engine/tasks/principals';
import { can } from '@/engine/base/scope';
import type { EventName } from './schemas';

/** One open event stream. */
export interface Subscriber {
  actor: Actor;
  /** The hash of its token or session; null for ADMIN_TOKEN, which cannot be revoked. */
  credential: string | null;
  /** The directory's revision when `actor` was last read. */
  revision?: string;
  /** Whether it wants the named events as well. */
  extras: boolean;
  send(text: string): void;
  end(): void;
}

/** Those who read other people's work, all of it or some. */
export const OVERSEERS = 'overseers';

export const queueKey = (id: string): string => `q:${id}`;

const keysOf = (actor: Actor): string[] => [
  EVERYBODY,
  userPrincipal(actor.id),
  ...groupsOf(actor).map(groupPrincipal),
  ...actor.queues.map(queueKey),
  ...(can(actor, 'work.read') ? [OVERSEERS] : []),
];

/** A node's streams by principal and queue, so that an event costs as much as its audience is large. */
export class Subscribers {
  private readonly byKey = new Map<string, Set<Subscriber>>();

  add(subscriber: Subscriber): void {
    for (const key of keysOf(subscriber.actor)) {
      this.byKey.set(key, (this.byKey.get(key) ?? new Set<Subscriber>()).add(subscriber));
    }
  }

  has(subscriber: Subscriber): boolean {
    return this.byKey.get(EVERYBODY)?.has(subscriber) ?? false;
  }

  /** Whether it was there. */
  remove(subscriber: Subscriber): boolean {
    if (!this.has(subscriber)) return false;
    for (const key of keysOf(subscriber.actor)) {
      const found = this.byKey.get(key);
      found?.delete(subscriber);
      if (!found?.size) this.byKey.delete(key);
    }
    return true;
  }

  replaceActor(subscriber: Subscriber, actor: Actor): void {
    if (this.remove(subscriber)) this.add(Object.assign(subscriber, { actor }));
  }

  matching(keys: string[]): Set<Subscriber> {
    return new Set([...new Set(keys)].flatMap((key) => [...(this.byKey.get(key) ?? [])]));
  }

  all(): Subscriber[] {
    return [...this.matching([EVERYBODY])];
  }

  isEmpty(): boolean {
    return this.byKey.size === 0;
  }
}

/** One server-sent event. A task that is in the caller's views goes without a name. */
export const frame = (name: EventName | null, data: object = {}): string =>
  `${name ? `event: ${name}\n` : ''}data: ${JSON.stringify(data)}\n\n`;

export const RESYNC = frame('resync');
