import { z } from 'zod';
import { evaluateDecision, type DecisionResult } from '@/engine/decisions/evaluate-decision';
import type { JsonObject } from '@/engine/base/json';
import { msg } from '@/engine/base/message';
import { oncePerObject } from '@/engine/expressions/core/once-per-object';
import { currentEnvironment } from './environment';
import { loadMembers, loadProfiles } from '@/lib/people/store/load-profiles';
import { Problem } from '@/lib/platform/requests/problem';
import { variables } from '@/lib/processes/store/fields';
import { findDecisions } from './find-decisions';

export const decisionParams = z.object({ id: z.string().min(1) });
export const decisionBody = z.strictObject({ variables: variables.nullish() });
export const decisionValue = z.object({
  value: z.unknown().describe('Any JSON. Dates, times and durations are ISO 8601 text.'),
});

const questionsOf = oncePerObject((decisions: object) => {
  const text = JSON.stringify(decisions);
  return {
    people: /managerOf|attributeOf|isActivePerson/.test(text),
    members: text.includes('membersOf'),
  };
});

/** Evaluates a decision outside any instance. Nothing is stored. */
export async function tryDecision(
  id: string,
  given: JsonObject,
  version?: number,
): Promise<DecisionResult> {
  const bound = version ? ({ to: 'version', value: String(version) } as const) : undefined;
  const decisions = await findDecisions(id, bound);
  if (!decisions)
    throw new Problem(
      'not_found',
      version
        ? msg('No version {version} of the decision "{id}" is deployed.', { version, id })
        : msg('No decision "{id}" is deployed.', { id }),
    );
  const asks = questionsOf(decisions);
  const people = asks.people ? await loadProfiles(null) : null;
  const members = asks.members ? await loadMembers(null) : null;
  const environment = {
    ...currentEnvironment(),
    uuid: () => crypto.randomUUID(),
    profileOf: (person: string) => people?.get(person) ?? null,
    membersOf: (group: string) => members?.get(group) ?? [],
  };
  const result = evaluateDecision(id, decisions, given, environment);
  if (!result.ok) throw new Problem('evaluation_failed', result.error);
  return result.value;
}
