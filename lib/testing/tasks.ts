import { listAll, ok, type Client } from './api';

export const newTask = (creator: Client, fields: object = {}) =>
  ok(creator.post('/tasks', { name: 'A task', ...fields }));

export const readTask = (who: Client, task: { id: string }) => ok(who.get(`/tasks/${task.id}`));

export const factsOf = (who: Client, task: { id: string }) =>
  listAll(who, `/tasks/${task.id}/history`);

/** The ids in a list, such as `listed(ann, 'view=offered')`. */
export async function listed(who: Client, query: string): Promise<string[]> {
  return (await listAll(who, `/tasks?${query}`)).map(({ id }) => id);
}
