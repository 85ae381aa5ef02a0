import type { Actor } from '../base/actor';
import type { Stamp } from './fact';
import type { Task } from './task';

export type TaskEdits = Partial<
  Pick<Task, 'name' | 'description' | 'priority' | 'dueAt' | 'followUpAt' | 'locked'>
>;

/** A command carries what the shell has looked up for it, such as the nominee. */
export type Command = { version?: number } & (
  | { type: 'claim' }
  | { type: 'release' }
  | { type: 'complete' }
  | { type: 'cancel'; reason?: string }
  | { type: 'reopen' }
  | {
      type: 'reassign';
      userId: string | null;
      nominee: Actor | null;
      /** For the words of a refusal. */
      names?: Names;
      override?: { reason: string };
      note?: string;
    }
  | { type: 'offer'; role: string | null }
  | { type: 'enqueue'; queue: string | null; queueExists: boolean }
  | { type: 'update'; edits: TaskEdits }
);

export interface Attempt<Type extends Command['type']> {
  task: Task;
  command: Extract<Command, { type: Type }>;
  actor: Actor;
  stamp: Stamp;
}

/** What to call the users, groups and queues that a task names. Where one is missing, its id does. */
export type Names = Partial<Record<'users' | 'groups' | 'queues', Map<string, string>>>;
