import { compact } from 'es-toolkit';
import type { Actor } from '@/engine/actor';
import { coveredBirth } from '@/engine/tasks/automatic/cover';
import { createStandalone } from '@/engine/tasks/create';
import { loadCover } from '@/lib/absences/load-cover';
import { clock } from '@/lib/clock';
import { Problem } from '@/lib/http/problem';
import { queueExists } from '@/lib/queues/queue-exists';
import type { CreateBody } from './request-schemas';
import type { TaskHeader } from './schemas';
import { findTask } from './store/find-task';
import { insertTasks } from './store/insert-tasks';
import { toHeader } from './to-header';

export async function createTask(actor: Actor, fields: CreateBody): Promise<TaskHeader> {
  const at = clock.iso();
  const cover = await loadCover(compact([fields.holder]), at);
  const found = {
    holder: cover.people.get(fields.holder ?? '') ?? null,
    queueExists: await queueExists(fields.queue ?? null),
  };
  const birth = createStandalone(fields, found, { actor: actor.id, at });
  if (birth.kind === 'refused') throw new Problem(birth.code, birth.detail);

  const [task] = await insertTasks([coveredBirth(birth, cover)]);
  return toHeader(await findTask(String(task?.id)), actor);
}
