import { MANAGERS_GROUP } from '../../base/actor';
import type { Names } from '../command';
import { candidatesOf, type Verdict } from '../eligibility';
import type { NewTask } from '../task';

const MAX_NAMED = 5;

function listed(ids: string[], { users, groups }: Names): string {
  const names = [...new Set(ids)].map((id) =>
    id === MANAGERS_GROUP ? 'the managers' : (users?.get(id) ?? groups?.get(id) ?? id),
  );
  if (!names.length) return 'nobody';
  const rest = names.length - MAX_NAMED;
  const shown = rest > 0 ? [...names.slice(0, MAX_NAMED), `${rest} more`] : names;
  return new Intl.ListFormat('en-GB').format(shown);
}

/** A verdict's ground as a clause about "them". */
export function describeVerdict(
  { eligibility }: NewTask,
  verdict: Verdict,
  names: Names = {},
): string {
  switch (verdict.ground) {
    case 'excluded':
      return 'the model excludes them from this step';
    case 'exclusion_failed':
      return 'the model could not work out whom to exclude, so nobody is eligible';
    case 'not_assignee':
      return `the model assigns it to ${listed(eligibility.assignee ?? [], names)}`;
    case 'not_candidate':
      return `the model offers it to ${listed(Object.values(candidatesOf(eligibility)).flat(), names)}, which leaves them out`;
    case 'granted':
      return 'a manager granted it to them';
    case 'assignee':
      return 'the model assigns it to them';
    case 'candidate':
      return 'the model names them as a candidate';
    case 'candidate_group':
      return `the model offers it to ${listed([verdict.group], { groups: names.groups })}, which includes them`;
    case 'unrestricted':
      return 'it is not restricted to anybody';
  }
}
