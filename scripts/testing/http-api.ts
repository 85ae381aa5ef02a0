import { randomBytes } from 'node:crypto';
import { lineModel, type Step } from '@/lib/testing/line-model';
import { apiClient } from '@/server/cli/io/api-client';

export type HttpApi = ReturnType<typeof httpApi>;
export type Account = Awaited<ReturnType<typeof createPerson>>;

/** An id that nothing else on a shared server has. */
export const unique = (prefix: string) => `${prefix}_${randomBytes(4).toString('hex')}`;

/** A real server's API. Each call gives the body, or throws a Refusal with its `problem`. */
export function httpApi(url: string, token: string) {
  const call = apiClient(url, token);
  const method =
    (name: string) => (path: string, body?: unknown, headers?: Record<string, string>) =>
      call<any>(name, path, body, headers);
  return {
    url,
    token,
    get: method('GET'),
    post: method('POST'),
    put: method('PUT'),
    patch: method('PATCH'),
    delete: method('DELETE'),
  };
}

export interface PersonFields {
  id?: string;
  name?: string;
  email?: string;
  access?: 'worker' | 'auditor' | 'manager' | 'admin';
  groups?: string[];
  password?: string;
}

export async function createPerson(
  admin: HttpApi,
  { id = unique('user'), ...fields }: PersonFields = {},
) {
  const path = `/users/${encodeURIComponent(id)}`;
  const { name } = await admin.put(path, fields);
  const { token } = await admin.post(`${path}/tokens`, { name: 'test' });
  const api = httpApi(admin.url, token);
  // They have just been told of that token.
  await api.post('/notifications/read', {});
  return { id, name: name as string, api };
}

export function deployFiles(admin: HttpApi, files: Record<string, string | Uint8Array>) {
  const form = new FormData();
  for (const [name, content] of Object.entries(files))
    form.append('files', new File([content as BlobPart], name));
  return admin.post('/deployments', form);
}

export async function openTasks(manager: HttpApi, instance: { id: string }): Promise<any[]> {
  return (await manager.get(`/tasks?view=all&status=open&instanceId=${instance.id}`)).items;
}

/** Deploys a line of user tasks and starts it. */
export async function startLine(
  admin: HttpApi,
  steps: Step[],
  variables = {},
  businessKey?: string,
) {
  const processId = unique('process');
  await deployFiles(admin, lineModel(processId, steps));
  const instance = await admin.post('/instances', { processId, variables, businessKey });
  const [task] = await openTasks(admin, instance);
  return { processId, instance, task };
}
