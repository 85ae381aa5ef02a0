import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { hasAccess, type Access } from '@/engine/base/actor';
import { findCallerByCookie, type Caller } from './find-caller';

export async function findPageActor(): Promise<Caller | undefined> {
  return findCallerByCookie(await headers());
}

/** For layouts. It only steers people: the API guards the data. */
export async function requirePageActor(access: Access = 'worker'): Promise<Caller> {
  const actor = await findPageActor();
  if (!actor) {
    const next = (await headers()).get('x-baton-path') ?? '/';
    redirect(next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`);
  }
  if (!hasAccess(actor, access)) redirect('/no-access');
  return actor;
}
