import type { Actor } from '../../base/actor';
import type { Command } from '../command';
import { decide } from './decide';
import { holds, mayRoute } from '../permissions';
import type { Task } from '../task';
import { manages } from '../../base/scope';

export const ABILITIES = [
  'claim',
  'release',
  'complete',
  'reassign',
  'override',
  'route',
  'edit',
  'snooze',
  'lock',
  'cancel',
  'reopen',
] as const;
export type Abilities = Record<(typeof ABILITIES)[number], boolean>;

/** Which buttons to show, found by trying each command. */
export function abilitiesOf(task: Task, actor: Actor, now: string): Abilities {
  const accepts = (command: Command): boolean =>
    decide(task, command, actor, now).kind !== 'refused';
  const isWorkable = task.status === 'open' && !task.locked;
  const reassign = isWorkable && accepts({ type: 'reassign', userId: null, nominee: null });
  return {
    claim: !holds(task, actor) && accepts({ type: 'claim' }),
    release: accepts({ type: 'release' }),
    complete: accepts({ type: 'complete' }),
    reassign,
    override: reassign && manages(actor, task),
    route: isWorkable && mayRoute(task, actor),
    edit: accepts({ type: 'update', edits: { name: task.name } }),
    snooze: holds(task, actor) && accepts({ type: 'update', edits: { followUpAt: null } }),
    lock: accepts({ type: 'update', edits: { locked: !task.locked } }),
    cancel: accepts({ type: 'cancel' }),
    reopen: accepts({ type: 'reopen' }),
  };
}
