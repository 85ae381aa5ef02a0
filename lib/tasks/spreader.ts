import { minBy } from 'es-toolkit';
import type { Actor } from '@/engine/actor';
import { mustRoute, unknownUser } from '@/engine/tasks/checks';
import { decide } from '@/engine/tasks/decide';
import { refusal, type Decision } from '@/engine/tasks/decision';
import { isEligible } from '@/engine/tasks/eligibility';
import type { Task } from '@/engine/tasks/task';
import { query } from '@/lib/db/query';
import { ACTOR_COLUMNS } from '@/lib/directory/actor';
import { Problem } from '@/lib/http/problem';

const PEOPLE_BY_LOAD = `
  SELECT ${ACTOR_COLUMNS} FROM users u WHERE u.id = ANY ($1) AND u.active AND u.kind = 'person'
  ORDER BY (SELECT count(*) FROM tasks t WHERE t.holder = u.id AND t.status = 'open'), u.id`;

/** Deals tasks out evenly among those who are eligible for each, starting with the least loaded. */
export async function spreader(
  actor: Actor,
  userIds: string[],
): Promise<(task: Task, now: string) => Decision> {
  const people = await query<Actor>(PEOPLE_BY_LOAD, [userIds]);
  const missing = userIds.find((id) => !people.some((person) => person.id === id));
  if (missing !== undefined) throw new Problem('unknown_user', unknownUser(missing).detail);

  const shares = people.map((person) => ({ person, dealt: 0 }));
  return (task, now) => {
    const share = minBy(
      shares.filter(({ person }) => isEligible(task, person)),
      ({ dealt }) => dealt,
    );
    if (!share) {
      return (
        mustRoute(task, actor) ??
        refusal('nominee_not_eligible', 'None of these people is eligible for this task.')
      );
    }
    const decision = decide(
      task,
      { type: 'reassign', userId: share.person.id, nominee: share.person },
      actor,
      now,
    );
    if (decision.kind !== 'refused') share.dealt++;
    return decision;
  };
}
