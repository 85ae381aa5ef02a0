import { compact, uniq } from 'es-toolkit';
import { coveredBirth } from '@/engine/tasks/automatic/cover';
import { createProcessTask, soleAssignee } from '@/engine/tasks/create';
import type { TaskRequest } from '@/engine/tasks/task-request';
import { loadCover } from '@/lib/people/store/load-cover';
import { clock } from '@/lib/platform/basics/clock';
import { readCalendar } from '@/lib/people/calendar/calendar';
import { insertTasksBehind } from '@/lib/tasks/store/insert-tasks';

interface Instance {
  id: string;
  rootId: string;
  processId: string;
  processName: string;
  businessKey: string | null;
}

/** Creates the tasks that an instance has reached, in its transaction. */
export async function openProcessTasks(instance: Instance, requests: TaskRequest[]): Promise<void> {
  if (!requests.length) return;
  const now = clock.iso();
  const { id: instanceId, rootId: rootInstanceId, processId, processName, businessKey } = instance;
  const origin = { instanceId, rootInstanceId, processId, processName, businessKey };

  const assignees = uniq(compact(requests.map(soleAssignee)));
  const cover = await loadCover(assignees, now);
  const calendar = requests.some(({ escalateAfter }) => escalateAfter)
    ? await readCalendar()
    : null;
  const services = assignees.filter((id) => cover.people.get(id)?.kind === 'service');

  await insertTasksBehind(
    requests.map((request) => ({
      ...coveredBirth(createProcessTask(request, origin, { services, calendar }, now), cover),
      searchText: request.searchText,
      place: request.place,
    })),
  );
}
