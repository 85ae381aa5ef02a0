import { listAll, ok, type Client } from './api';
import { lineModel, type Step } from './line-model';
import { unique } from './people';

export function upload(files: Record<string, string | Uint8Array>) {
  const form = new FormData();
  for (const [name, content] of Object.entries(files))
    form.append('files', new File([content as BlobPart], name));
  return form;
}

export const openTasks = (manager: Client, instance: { id: string }) =>
  listAll(manager, `/tasks?view=all&status=open&instanceId=${instance.id}`);

/** Deploys a line of user tasks and starts it. */
export async function startLine(
  admin: Client,
  steps: Step[],
  variables = {},
  businessKey?: string,
) {
  const processId = unique('process');
  await ok(admin.post('/deployments', upload(lineModel(processId, steps))));
  const instance = await ok(admin.post('/instances', { processId, variables, businessKey }));
  const [task] = await openTasks(admin, instance);
  return { processId, instance, task };
}
