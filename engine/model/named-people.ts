import { groupBy, uniq } from 'es-toolkit';
import { MANAGERS_GROUP } from '../base/actor';
import { normaliseId } from '../base/ids';
import type { Expression } from '../expressions/core/expression';
import { userTasksOf, type Definition, type Listener, type Slots } from './definition';
import { maskName } from './mask-name';

export const NAMED_KINDS = ['user', 'group', 'either'] as const;

/** A user or group that a model spells out. */
export interface Named {
  id: string;
  /** As the model spells it. */
  name: string;
  kind: (typeof NAMED_KINDS)[number];
  /** The names of the tasks and processes that it is for. */
  usedBy: string[];
}

function named(kind: Named['kind'], texts: string[], user: string): Named[] {
  const names = texts.flatMap((text) => text.split(',')).map((name) => name.trim());
  return names.map((name) => ({ id: normaliseId(name), name, kind, usedBy: [user] }));
}

const spelt = (expressions: (Expression | null)[] = []): string[] =>
  expressions.flatMap((one) => (one?.language === 'literal' ? String(one.value) : []));

const inSlots = (slots: Slots, user: string): Named[] => [
  ...named('user', spelt(slots.assignee), user),
  ...named('user', spelt(slots.candidateUsers), user),
  ...named('group', spelt(slots.candidateGroups), user),
  ...named('either', spelt(slots.candidates), user),
];

function inListener(listener: Listener, user: string): Named[] {
  const calls = 'evaluated' in listener ? listener.evaluated.calls : [];
  return calls.flatMap(({ name, first }) =>
    first !== null && /^(setAssignee|addCandidate)/.test(name)
      ? named(name.includes('Group') ? 'group' : 'user', [first], user)
      : [],
  );
}

function inDefinition(definition: Definition): Named[] {
  const inTasks = userTasksOf(definition).flatMap((task) => {
    const user = maskName(task.name ?? task.id);
    return [
      ...inSlots(task.slots, user),
      ...inSlots((task.queue?.language !== 'literal' && task.fallback) || {}, user),
      ...(task.listeners ?? []).flatMap((listener) => inListener(listener, user)),
      ...named('group', spelt([task.escalateTo]), user),
    ];
  });
  // A bare name among the starters is in both lists.
  const { users = [], groups = [] } = definition.starters ?? {};
  const inStarters = uniq([...users, ...groups]).flatMap((id) => {
    const kind = !groups.includes(id) ? 'user' : users.includes(id) ? 'either' : 'group';
    return named(kind, [id], definition.name);
  });
  return [...inTasks, ...inStarters];
}

export function namedPeople(definitions: Definition[]): Named[] {
  const all = definitions.flatMap(inDefinition).filter(({ id }) => id && id !== MANAGERS_GROUP);
  return Object.values(groupBy(all, ({ kind, id }) => `${kind} ${id}`)).map((uses) => ({
    ...(uses[0] as Named),
    usedBy: uniq(uses.flatMap(({ usedBy }) => usedBy)),
  }));
}
