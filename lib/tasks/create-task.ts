import type { Actor } from '@/engine/actor';
import { createStandalone } from '@/engine/tasks/create';
import { findActor } from '@/lib/directory/actor';
import { Problem } from '@/lib/http/problem';
import { queueExists } from '@/lib/queues/queue-exists';
import type { CreateBody } from './request-schemas';
import type { TaskHeader } from './schemas';
import { findTask } from './store/find-task';
import { insertTasks } from './store/insert-tasks';
import { toHeader } from './to-header';

export async function createTask(actor: Actor, fields: CreateBody): Promise<TaskHeader> {
  const found = {
    holder: fields.holder ? await findActor(fields.holder) : null,
    queueExists: await queueExists(fields.queue ?? null),
  };
  const birth = createStandalone(fields, found, { actor: actor.id, at: new Date().toISOString() });
  if (birth.kind === 'refused') throw new Problem(birth.code, birth.detail);

  const [task] = await insertTasks([birth]);
  return toHeader(await findTask(String(task?.id)), actor);
}
