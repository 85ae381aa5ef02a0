import type { Actor } from '@/engine/actor';
import { offboard } from '@/engine/tasks/automatic/offboard';
import { countDestinations, type DestinationCount } from '@/engine/tasks/count-destinations';
import { clock } from '@/lib/clock';
import { findActor } from '@/lib/directory/actor';
import { findDestinations, findTasksOf } from '@/lib/tasks/find-destinations';
import type { OffboardingBody } from './schemas';
import { checkSuccessor } from './start-offboarding';

/** Where a person's tasks would end up once they are deactivated, those that can't move included. */
export async function previewOffboarding(
  admin: Actor,
  userId: string,
  body: OffboardingBody,
): Promise<{ destinations: DestinationCount[] }> {
  await checkSuccessor(admin, userId, body);
  const { successor, override, releaseRest } = body;
  const nominee = successor === null ? null : await findActor(successor);
  const plan = { successor, nominee, overrideReason: override?.reason ?? null, releaseRest };

  const held = (await findTasksOf(userId)).filter(({ holder }) => holder === userId);
  const arrivals = held.map((task) => {
    const decision = offboard(task, plan, admin, clock.iso());
    return { task: decision.kind === 'changed' ? decision.task : task, from: userId };
  });
  return { destinations: countDestinations(await findDestinations(arrivals, { gone: userId })) };
}
