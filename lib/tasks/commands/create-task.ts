import { compact } from 'es-toolkit';
import type { Actor } from '@/engine/base/actor';
import { coveredBirth } from '@/engine/tasks/automatic/cover';
import { createStandalone } from '@/engine/tasks/create';
import { queueExists } from '@/lib/people/queues/read-queues';
import { loadCover } from '@/lib/people/store/load-cover';
import { clock } from '@/lib/platform/basics/clock';
import { Problem } from '@/lib/platform/requests/problem';
import type { CreateBody } from '@/lib/tasks/store/request-schemas';
import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { findTask } from '@/lib/tasks/store/find-task';
import { insertTasks } from '@/lib/tasks/store/insert-tasks';
import { toHeader } from '@/lib/tasks/store/to-header';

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
