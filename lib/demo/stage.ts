import type { Actor } from '@/engine/actor';
import { addWorkingTime } from '@/engine/time/working-calendar';
import { findActor } from '@/lib/directory/actor';
import { MINUTE } from './timeline';

const OFFICE_HOURS = {
  timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC',
  days: [1, 2, 3, 4, 5],
  start: '08:30',
  end: '17:30',
  holidays: [],
};

export function afterOfficeTime(from: number, ms: number): number {
  const duration = `PT${Math.ceil(ms / MINUTE)}M`;
  const moment = addWorkingTime(new Date(from).toISOString(), duration, OFFICE_HOURS);
  return moment.ok ? Date.parse(moment.value) : from + ms;
}

export async function actorOf(id: string): Promise<Actor> {
  const actor = await findActor(id);
  if (!actor) throw new Error(`The demo has no account "${id}".`);
  return actor;
}
