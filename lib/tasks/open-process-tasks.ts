import { compact, uniq } from 'es-toolkit';
import { createProcessTask, soleAssignee } from '@/engine/tasks/create';
import type { TaskRequest } from '@/engine/tasks/task-request';
import { query } from '@/lib/db/query';
import { insertTasks } from './store/insert-tasks';

interface Instance {
  id: string;
  rootId: string;
  processId: string;
  processName: string;
  businessKey: string | null;
}

async function servicesAmong(ids: string[]): Promise<string[]> {
  if (!ids.length) return [];
  const rows = await query<{ id: string }>(
    "SELECT id FROM users WHERE id = ANY ($1) AND kind = 'service'",
    [ids],
  );
  return rows.map(({ id }) => id);
}

/** Creates the tasks that an instance has reached, in its transaction. */
export async function openProcessTasks(instance: Instance, requests: TaskRequest[]): Promise<void> {
  if (!requests.length) return;
  const now = new Date().toISOString();
  const { id: instanceId, rootId: rootInstanceId, processId, processName, businessKey } = instance;
  const origin = { instanceId, rootInstanceId, processId, processName, businessKey };
  const services = await servicesAmong(
    uniq(compact(requests.map(({ eligibility }) => soleAssignee(eligibility)))),
  );

  await insertTasks(
    requests.map((request) => ({
      ...createProcessTask(request, origin, { services, escalateAt: null }, now),
      searchText: request.searchText,
    })),
  );
}
