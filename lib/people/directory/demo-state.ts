import type { Access } from '@/engine/base/actor';
import { db } from '@/lib/platform/db/client';
import { readStored, writeStored } from '@/lib/platform/db/stored-settings';

const SETTING = 'demo';

/** What the demo put into the database, so that just that can be taken out again. Its accounts carry a mark. */
export type LoadedDemo = {
  status: 'loaded';
  password: string;
  people: { id: string; job: string }[];
  groups: string[];
  queues: string[];
  /** A demo that an earlier release loaded has neither. */
  teams?: string[];
  workerToken?: string;
  deployments: string[];
  /** It filled an empty database, so the rows up to these numbers are its own. */
  lastTaskId: number;
  lastInstanceId: number;
  loadedAt: string;
};

/** Once the demo is removed the setting stays, so that it is not loaded again. */
export type DemoState = LoadedDemo | { status: 'removed' };

export interface DemoAccount {
  id: string;
  name: string;
  job: string;
  access: Access;
}

export const readDemoState = (): Promise<DemoState | null> => readStored(SETTING);
export const writeDemoState = (state: DemoState): Promise<void> => writeStored(SETTING, state);

export async function listDemoAccounts(): Promise<DemoAccount[]> {
  const state = await readDemoState();
  if (state?.status !== 'loaded') return [];
  const users = await db().user.findMany({
    where: { demo: true, active: true },
    select: { id: true, name: true, access: true },
  });
  return state.people.flatMap(({ id, job }) =>
    users.filter((user) => user.id === id).map((user) => ({ ...user, job })),
  );
}
