import { sumBy } from 'es-toolkit';
import { seesData } from '@/engine/tasks/permissions';
import { userPrincipal } from '@/engine/tasks/principals';
import { concernOf, keysFor } from './concern';
import type { Hint } from '@/lib/tasks/store/hints/hint';
import type { Cohort } from '@/lib/tasks/store/read-cohorts';
import { frame, RESYNC, type Subscriber, type Subscribers } from './subscribers';

/**
 * A stream that has more than this coming at once is told to read its lists again instead. It is
 * less than one NOTIFY of a burst holds, since those may arrive one at a time.
 */
const MAX_EVENTS_AT_ONCE = 300;

/** Frames that go to many streams are written once, and shared. */
type Frames = string[];
type Addressed = [Subscriber, Frames];

const STARTED: Frames = [frame('started')];
const NOTIFIED: Frames = [frame('notified')];

function* toPeople(subscribers: Subscribers, ids: string[], frames: Frames): Iterable<Addressed> {
  for (const subscriber of subscribers.matching(ids.map(userPrincipal))) {
    if (subscriber.extras) yield [subscriber, frames];
  }
}

function* toConcerned(subscribers: Subscribers, cohort: Cohort, hint?: Hint): Iterable<Addressed> {
  const other = cohort.events.map((event) => frame('other', event));
  if (hint?.kind !== 'changed') {
    for (const subscriber of subscribers.matching(keysFor(cohort))) {
      if (subscriber.extras && seesData(cohort, subscriber.actor)) yield [subscriber, other];
    }
    return;
  }
  const frames = { other, listed: cohort.events.map((event) => frame(null, event)) };
  const states = hint.was ? [cohort, { ...cohort, ...hint.was }] : [cohort];
  for (const subscriber of subscribers.matching(states.flatMap(keysFor))) {
    const concern = concernOf(states, subscriber);
    if (concern) yield [subscriber, frames[concern]];
  }
  if (cohort.startedBy) yield* toPeople(subscribers, [cohort.startedBy], STARTED);
}

/** Gives each stream, in one write, all of a batch that concerns it. */
export function dispatch(subscribers: Subscribers, hints: Hint[], cohorts: Cohort[]): void {
  const notified = hints.flatMap(({ kind, ids }) => (kind === 'notified' ? ids : []));
  const sources = [
    ...cohorts.map((cohort) => toConcerned(subscribers, cohort, hints[cohort.hint])),
    toPeople(subscribers, notified, NOTIFIED),
  ];
  const outgoing = new Map<Subscriber, Frames[]>();
  for (const source of sources) {
    for (const [subscriber, frames] of source) {
      const list = outgoing.get(subscriber) ?? [];
      list.push(frames);
      outgoing.set(subscriber, list);
    }
  }
  for (const [subscriber, list] of outgoing) {
    const isFlood = sumBy(list, (frames) => frames.length) > MAX_EVENTS_AT_ONCE;
    subscriber.send(isFlood ? RESYNC : [...new Set(list.flat())].join(''));
  }
}
