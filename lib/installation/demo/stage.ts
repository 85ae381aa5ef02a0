import type { Actor } from '@/engine/base/actor';
import { findActor } from '@/lib/people/store/actor';

export async function actorOf(id: string): Promise<Actor> {
  const actor = await findActor(id);
  if (!actor) throw new Error(`The demo has no account "${id}".`);
  return actor;
}
