import { compact, uniq } from 'es-toolkit';
import type { Actor } from '@/engine/actor';
import type { Destination } from '@/engine/tasks/count-destinations';
import { destinationOf, type Arrival } from '@/engine/tasks/destination';
import { clock } from '@/lib/clock';
import { query } from '@/lib/db/query';
import { findVisibleTask } from './find-visible-task';
import { loadWorkforce, type Supposition } from './load-workforce';
import { TASK_COLUMNS, type StoredTask } from './store/task-row';

/**
 * Where each of these open tasks ends up. More people never strand a task, so the whole directory
 * is read only if those already involved can't do them all.
 */
export async function findDestinations(
  arrivals: Arrival[],
  supposing: Supposition = {},
): Promise<Destination[]> {
  if (!arrivals.length) return [];
  async function among(only?: string[]): Promise<Destination[]> {
    const workforce = await loadWorkforce(supposing, only);
    return arrivals.map((arrival) => destinationOf(arrival, workforce, clock.iso()));
  }
  const involved = arrivals.flatMap(({ task, from }) => [from, task.holder, task.coveringFor]);
  const found = await among(uniq(compact([...involved, supposing.absence?.substitute])));
  return found.some(({ kind }) => kind === 'stranded') ? among() : found;
}

/** Null once the task is closed. */
export async function readDestination(actor: Actor, id: string): Promise<Destination | null> {
  const { task } = await findVisibleTask(actor, id);
  if (task.status !== 'open') return null;
  const [destination = null] = await findDestinations([{ task, from: null }]);
  return destination;
}

/** A preview of what becomes of somebody's tasks looks at this many. */
const MOST_PREVIEWED = 10_000;

/** What a person holds, and what a substitute holds for them. */
export function findTasksOf(userId: string): Promise<StoredTask[]> {
  return query(
    `SELECT ${TASK_COLUMNS} FROM tasks t
     WHERE t.status = 'open' AND (t.holder = $1 OR t.covering_for = $1) LIMIT ${MOST_PREVIEWED}`,
    [userId],
  );
}
