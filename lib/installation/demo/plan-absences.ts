import { createAbsence } from '@/lib/tasks/absences/create-absence';
import { MANAGER } from './company';
import { actorOf } from './stage';
import { DAY, HOUR, type Timeline } from './timeline';

/** Days count from today. */
const ABSENCES = [
  { setBy: MANAGER, userId: 'daniel', substitute: 'mei', from: -0.5, until: 4 },
  { setBy: 'tomas', userId: 'tomas', substitute: 'priya', from: 10, until: 17 },
];

/** They come last: cover moves tasks, and the rest of the story counts on who holds what. */
export function planAbsences(timeline: Timeline): void {
  const moment = (days: number): string =>
    new Date(Math.floor((timeline.now + days * DAY) / HOUR) * HOUR).toISOString();
  for (const { setBy, from, until, ...people } of ABSENCES) {
    const absence = { ...people, startsAt: moment(from), endsAt: moment(until) };
    timeline.at(timeline.now, async () => createAbsence(await actorOf(setBy), absence));
  }
}
