import type { Actor } from '@/engine/base/actor';
import type { Command } from '@/engine/tasks/command';
import { decide } from '@/engine/tasks/commands/decide';
import { queueExists } from '@/lib/people/queues/read-queues';
import { findActor } from '@/lib/people/store/actor';
import { decideWithNames } from '@/lib/tasks/lists/explain-task';
import { changeTask } from './change-task';
import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { toHeader } from '@/lib/tasks/store/to-header';

type Bare<Each> = Each extends { type: 'complete' } ? never : Omit<Each, 'nominee' | 'queueExists'>;

/** A command that touches only the task's own rows (rule O7), as a caller gives it. */
export type CommandRequest = Bare<Command>;

export async function lookUp(request: CommandRequest): Promise<Command> {
  switch (request.type) {
    case 'reassign':
      return {
        ...request,
        nominee: request.userId === null ? null : await findActor(request.userId),
      };
    case 'enqueue':
      return { ...request, queueExists: await queueExists(request.queue) };
    default:
      return request;
  }
}

export async function runCommand(
  actor: Actor,
  id: string,
  request: CommandRequest,
): Promise<TaskHeader> {
  const command = await lookUp(request);
  return toHeader(
    await changeTask(id, (task, now) =>
      decideWithNames(task, (names) =>
        decide(task, { ...command, ...(names && { names }) }, actor, now),
      ),
    ),
    actor,
  );
}
