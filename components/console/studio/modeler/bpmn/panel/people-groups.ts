import type { ModdleElement } from 'bpmn-js/lib/model/Types';
import { is } from 'bpmn-js/lib/util/ModelUtil';
import { difference, union } from 'es-toolkit';
import { t } from '@/components/ui/language';
import { groupIntoMap } from '@/engine/base/group-into-map';
import { isMarkedAsExpression } from '@/engine/model/reading/read-expression';
import { readExclusions, writeExclusions, type Exclusions } from '../model/exclusions';
import {
  checkEntry,
  EXPRESSION,
  feelEntry,
  group,
  keepingKind,
  kindOf,
  note,
  propertyValue,
  selectEntry,
  settingValue,
  type Entry,
  type Group,
  type Panel,
} from './entries';
import { pickAnother, pickMany, pickOne, pickOrCompute, SOURCES } from './pickers';

export const processOf = (part: ModdleElement): ModdleElement =>
  !part || is(part, 'bpmn:Process') ? part : processOf(part.$parent);

const partsIn = (scope: ModdleElement): ModdleElement[] =>
  (scope?.flowElements ?? []).flatMap((one: ModdleElement) => [one, ...partsIn(one)]);

export const userTasksIn = (scope: ModdleElement): ModdleElement[] =>
  partsIn(scope).filter((one) => is(one, 'bpmn:UserTask'));

/** The standard's roles and jBPM's inputs, to which Baton would add whoever is picked here. */
const namesPeopleItself = (task: ModdleElement): boolean =>
  task.resources?.some((role: ModdleElement) => is(role, 'bpmn:HumanPerformer')) ||
  task.ioSpecification?.dataInputs?.some(({ name }: ModdleElement) =>
    /^(Actor|Group)Id$/.test(name),
  );

function assignmentEntries(panel: Panel): Entry[] {
  const { settings, initiator } = panel;
  const write = (body: string): string =>
    settings.isFamily('assignee') ? `\${${body}}` : `=${body}`;
  const bodies: Record<string, string> = {
    requester: initiator,
    manager: `managerOf(${initiator})`,
  };
  const slots = {
    assignee: settingValue(panel, 'assignee', t('Person')),
    groups: settingValue(panel, 'candidateGroups', t('Groups')),
    users: settingValue(panel, 'candidateUsers', t('People')),
  };
  const [assignee, candidates] = [slots.assignee.get(), slots.groups.get() + slots.users.get()];

  function told(): string | null {
    const isComputed = (text: string): boolean => isMarkedAsExpression(text) || text.includes('$');
    if (!assignee && !candidates) return null;
    if (!assignee)
      return [slots.groups, slots.users].some(({ get }) => isComputed(get())) ? EXPRESSION : '';
    if (candidates) return EXPRESSION;
    const body = assignee.replace(/\s/g, '').replace(/^=(.*)|^\$\{(.*)\}$/, '$1$2');
    if (!isComputed(assignee)) return assignee.includes(',') ? EXPRESSION : 'person';
    return Object.keys(bodies).find((kind) => bodies[kind] === body) ?? EXPRESSION;
  }
  const kind = kindOf(panel, 'who', told());

  function choose(next: string): void {
    const body = bodies[next];
    if (body) panel.chosen.delete('who');
    else panel.chosen.set('who', next);
    const keeps = next === EXPRESSION || next === told();
    if (!keeps)
      settings.set({ assignee: body && write(body), candidateGroups: '', candidateUsers: '' });
    panel.refresh();
  }

  const details: Record<string, () => Entry[]> = {
    '': () => [
      pickMany(panel, SOURCES.groups, slots.groups),
      pickMany(panel, SOURCES.people, slots.users),
    ],
    person: () => [
      pickOne(panel, SOURCES.people, keepingKind(panel, 'who', 'person', slots.assignee)),
    ],
    manager: () => [
      note(
        panel,
        'no-manager',
        t(
          'If the requester has no line manager, the task waits for a manager to give it to somebody.',
        ),
      ),
    ],
    [EXPRESSION]: () =>
      Object.values(slots).map((slot) =>
        feelEntry(panel, {
          ...keepingKind(panel, 'who', EXPRESSION, slot),
          id: `${slot.id}-computed`,
        }),
      ),
  };
  return [
    selectEntry({ id: 'who', label: t('Give it to'), get: () => kind, set: choose }, [
      ['', t('Any one of some groups or people')],
      ['person', t('One person')],
      ['requester', t('The requester')],
      ['manager', t('The requester’s line manager')],
      [EXPRESSION, t('Whoever an expression names')],
    ]),
    ...(details[kind]?.() ?? []),
  ];
}

export function whoGroup(panel: Panel): Group {
  const people = namesPeopleItself(panel.owner)
    ? [
        note(
          panel,
          'own-people',
          t('The file names this task’s people in its own way. Change them as text.'),
        ),
      ]
    : assignmentEntries(panel);
  const queue = pickOrCompute(panel, SOURCES.queues, propertyValue(panel, 'queue', t('Queue')));
  return group('baton-who', t('Who does it'), [...people, queue]);
}

/** The tasks from which the flows lead here. */
function earlierTasks(task: ModdleElement): ModdleElement[] {
  // A file need not list a step's incoming flows.
  const flowsTo = groupIntoMap(partsIn(processOf(task)).map((flow) => [flow.targetRef, flow]));
  const reached = new Set<ModdleElement>([task]);
  for (const node of reached) {
    for (const { sourceRef } of flowsTo.get(node) ?? []) if (sourceRef) reached.add(sourceRef);
    if (node.attachedToRef) reached.add(node.attachedToRef);
    if (is(node.$parent, 'bpmn:SubProcess')) reached.add(node.$parent);
  }
  return [...reached]
    .flatMap((node) =>
      is(node, 'bpmn:UserTask') ? [node] : node === task.$parent ? [] : userTasksIn(node),
    )
    .filter((one) => one !== task)
    .reverse();
}

const MOST_BOXES = 10;

/** A box for each of these tasks, and for any other that is ticked. Many are chosen from a list. */
function taskBoxes(
  panel: Panel,
  id: string,
  offered: ModdleElement[],
  ticked: string[],
  label: (name: string) => string,
  set: (ids: string[]) => void,
): Entry[] {
  const names = new Map(userTasksIn(processOf(panel.owner)).map((task) => [task.id, task.name]));
  const labelOf = (taskId: string): string => label(names.get(taskId) || taskId);
  const ids: string[] = offered.map((task) => task.id);
  const isLong = ids.length > MOST_BOXES;
  const boxes = union(isLong ? [] : ids, ticked).map((taskId) =>
    checkEntry({
      id: `${id}-${taskId}`,
      label: labelOf(taskId),
      get: () => ticked.includes(taskId),
      set: (isOn) => set(isOn ? [...ticked, taskId] : ticked.filter((one) => one !== taskId)),
    }),
  );
  if (!isLong) return boxes;
  const others = difference(ids, ticked).map((one): [string, string] => [
    one,
    names.get(one) || one,
  ]);
  return [...boxes, pickAnother(panel, id, label('…'), others, (one) => set([...ticked, one]))];
}

export function fourEyesGroup(panel: Panel): Group {
  const { settings, initiator, owner, chosen } = panel;
  const read = (): Exclusions =>
    readExclusions(settings.values('excludedUsers'), initiator, chosen.get('excluded'));
  const change = (part: Partial<Exclusions>): void =>
    settings.setValues('excludedUsers', writeExclusions({ ...read(), ...part }, initiator));
  const { requester, taskIds, others } = read();
  const tasks = userTasksIn(processOf(owner)).filter((task) => task !== owner);
  return group('baton-four-eyes', t('Four eyes'), [
    checkEntry({
      id: 'not-requester',
      label: t('Not the requester'),
      get: () => requester,
      set: (isOn) => change({ requester: isOn }),
    }),
    ...taskBoxes(
      panel,
      'not-performer',
      tasks,
      taskIds,
      (name) => t('Not whoever did “{name}”', { name }),
      (ids) => change({ taskIds: ids }),
    ),
    ...(others.length > 0 ? others : ['']).map((_, at) =>
      feelEntry(panel, {
        id: `excluded-${at}`,
        label: t('Nor these people'),
        get: () => read().others[at] ?? '',
        set(value) {
          const before = read();
          chosen.set('excluded', value);
          change({ ...before, others: before.others.toSpliced(at, 1, value) });
        },
      }),
    ),
  ]);
}

export function sendBackGroup(panel: Panel): Group {
  const { settings, owner } = panel;
  const ticked = settings.values('sendBackTo').flatMap((value) => value.match(/[^\s,;]+/g) ?? []);
  const offered = earlierTasks(owner).filter((task) => !task.loopCharacteristics);
  const boxes = taskBoxes(
    panel,
    'send-back',
    offered,
    ticked,
    (name) => t('Can go back to “{name}”', { name }),
    (ids) => settings.setValues('sendBackTo', [ids.join(', ')]),
  );
  const none = note(panel, 'no-earlier', t('No earlier task leads here.'));
  return group('baton-send-back', t('Send back'), boxes.length > 0 ? boxes : [none], false);
}
