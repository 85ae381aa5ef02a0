import { AsyncLocalStorage } from 'node:async_hooks';
import { z } from 'zod';
import type { Actor } from '@/engine/base/actor';
import { singleton } from '@/lib/platform/basics/singleton';

export const namedToken = z.object({ id: z.string(), name: z.string() });
export type NamedToken = z.infer<typeof namedToken>;

/** Facts are written deep inside a process's steps, which know only their actor's id. */
const acting = singleton('actingToken', () => new AsyncLocalStorage<Actor>());

/** Runs a request, so that what it records names the token that it came with (rule A7). */
export const actingAs = <Value>(actor: Actor, work: () => Value): Value => acting.run(actor, work);

/** None for what Baton does in its own name along the way. */
export function tokenOf(actorId: string): NamedToken | undefined {
  const { id, token } = acting.getStore() ?? {};
  return token && id === actorId ? { id: token.id, name: token.name } : undefined;
}
