import { attempt } from 'es-toolkit';
import { DateTime } from 'luxon';
import type { Json } from '../json';
import { failure, success, type Result } from '../result';
import { looksLikeCron, nextCronMatch } from './cron';
import { parseDuration, toInstant, utc } from './iso';
import { nextOccurrence, parseRepetition, type Repetition } from './repetition';
import { resolveMoment } from './resolve-moment';

export type TimerKind = 'date' | 'duration' | 'cycle';

/** When a timer fires next, and how it goes on after that. It is plain JSON. */
export type Schedule = { dueAt: string; cron?: string; repetition?: Repetition };

const MAX_CYCLE_LENGTH = 500;

export function scheduleTimer(kind: TimerKind, value: Json, now: string): Result<Schedule> {
  const text = typeof value === 'string' ? value.trim() : '';
  if (kind !== 'cycle' || parseDuration(text)) {
    const moment = resolveMoment(value, now);
    return moment.ok ? success({ dueAt: moment.value }) : moment;
  }
  if (text.length > MAX_CYCLE_LENGTH) {
    return failure(`A cycle may have at most ${MAX_CYCLE_LENGTH} characters.`);
  }
  return looksLikeCron(text) ? scheduleCron(text, utc(now)) : scheduleRepetition(text, utc(now));
}

/** What follows a firing. Occurrences that were missed meanwhile are covered by that one firing. */
export function nextSchedule(schedule: Schedule, now: string): Schedule | null {
  const { cron, repetition, dueAt } = schedule;
  const after = DateTime.max(utc(now), utc(dueAt));
  const next = cron ? nextCronMatch(cron, after) : repetition && nextOccurrence(repetition, after);
  const following = next && dueOn(next, schedule);
  return following?.ok ? following.value : null;
}

function scheduleCron(cron: string, now: DateTime): Result<Schedule> {
  const [error, next] = attempt<DateTime | null, Error>(() => nextCronMatch(cron, now));
  if (error) return failure(`The cron pattern is not valid: ${error.message}`);
  return next ? dueOn(next, { cron }) : failure('The cron pattern matches no time in the future.');
}

function scheduleRepetition(text: string, now: DateTime): Result<Schedule> {
  const parsed = parseRepetition(text, now);
  if (!parsed.ok) return parsed;
  const repetition = parsed.value;
  const next = nextOccurrence(repetition, repetition.first === 0 ? now.minus(1) : now);
  // A cycle that lies wholly in the past was missed, so it fires once, like a past date.
  return next ? dueOn(next, { repetition }) : missed(repetition, now);
}

function missed(repetition: Repetition, now: DateTime): Result<Schedule> {
  const everOccurs = nextOccurrence(repetition, DateTime.utc(1));
  return everOccurs ? dueOn(now, {}) : failure('The cycle ends before it first fires.');
}

function dueOn(moment: DateTime, cycle: Omit<Schedule, 'dueAt'>): Result<Schedule> {
  const instant = toInstant(moment);
  return instant.ok ? success({ ...cycle, dueAt: instant.value }) : instant;
}
