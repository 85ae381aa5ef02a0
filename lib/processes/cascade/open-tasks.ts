import { compact, uniq } from 'es-toolkit';
import type { Opened } from '@/engine/runtime/core/effects';
import { coveredBirth } from '@/engine/tasks/automatic/cover';
import { createProcessTask, soleAssignee } from '@/engine/tasks/create';
import { loadCover } from '@/lib/people/store/load-cover';
import { clock } from '@/lib/platform/basics/clock';
import { readCalendar } from '@/lib/people/calendar/calendar';
import type { Instance } from '@/lib/processes/store/load-instance';
import { insertTasksBehind } from '@/lib/tasks/store/insert-tasks';
import { fieldsOfTasks } from './follow-variables';

/** Creates the tasks that an instance has reached, in its transaction. */
export async function openProcessTasks(
  instance: Instance,
  opened: Opened<'task'>[],
): Promise<void> {
  if (opened.length === 0) return;
  const {
    id: instanceId,
    rootId: rootInstanceId,
    callingProcesses,
    definition,
    checkpoint,
  } = instance;
  const requests = opened.map(({ key, ...request }) => ({ ...request, waitKey: key }));
  const now = clock.iso();
  const { processId, name: processName } = definition;
  const { businessKey } = checkpoint;
  const origin = {
    instanceId,
    rootInstanceId,
    processId,
    processName,
    callingProcesses,
    businessKey,
  };

  const assignees = uniq(compact(requests.map(soleAssignee)));
  const cover = await loadCover(assignees, now);
  const calendar = requests.some(({ escalateAfter }) => escalateAfter)
    ? await readCalendar()
    : null;
  const services = assignees.filter((id) => cover.people.get(id)?.kind === 'service');

  const fields = await fieldsOfTasks(
    instance,
    opened.map(({ key }) => key),
  );
  await insertTasksBehind(
    requests.map((request, index) => ({
      ...coveredBirth(createProcessTask(request, origin, { services, calendar }, now), cover),
      searchText: request.searchText,
      place: request.place,
      fields: fields[index],
    })),
  );
}
