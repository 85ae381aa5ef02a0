import type { Json } from '../../base/json';
import type { Node } from './node';

/** What a listener may ask of its execution or task. The evaluator only notes each call. */
export const VARIABLE_ACTIONS = ['setVariable', 'setVariableLocal', 'setTaskVariable'] as const;
export const TASK_ACTIONS = [
  'setAssignee',
  'addCandidateUser',
  'addCandidateUsers',
  'addCandidateGroup',
  'addCandidateGroups',
  'deleteCandidateUser',
  'deleteCandidateGroup',
  'setPriority',
  'setDueDate',
  'setFollowUpDate',
  'setName',
  'setDescription',
] as const;

export type TaskAction = (typeof TASK_ACTIONS)[number];
export type ActionName = (typeof VARIABLE_ACTIONS)[number] | TaskAction;

/** What an expression that acts gives. */
export type Acted = { value: Json; calls: { name: ActionName; values: Json[] }[] };

export const TASK_PROPERTIES = [
  'id',
  'assignee',
  'name',
  'description',
  'priority',
  'dueDate',
  'followUpDate',
  'createTime',
  'taskDefinitionKey',
  'eventName',
  'executionId',
  'processInstanceId',
  'processDefinitionId',
] as const;

/** The action that a call is, if it is one. */
export function actionCall(target: Node, name: string, operands: Node[]): Node | null {
  if (target.type !== 'variable') return null;
  const isOnTask = target.name === 'task';
  if (!isOnTask && !/^(execution(\.processInstance)?|variableContainer)$/.test(target.name))
    return null;
  if (/^setVariable(Local)?$/.test(name) && operands.length === 2) {
    const isTaskLocal = isOnTask && name === 'setVariableLocal';
    return { type: 'action', name: isTaskLocal ? 'setTaskVariable' : name, operands };
  }
  const isKnown = isOnTask && operands.length === 1 && TASK_ACTIONS.some((one) => one === name);
  return isKnown ? { type: 'action', name, operands } : null;
}

/** `task.execution`, or its getter. */
export function throughTask(target: Node, name: string): Node | null {
  const isOnTask = target.type === 'variable' && target.name === 'task';
  return isOnTask && /^(getE|e)xecution$/.test(name) ? { ...target, name: 'execution' } : null;
}

export const nodesOf = (node: Node): Node[] => [
  node,
  ...('operands' in node ? node.operands.flatMap(nodesOf) : []),
];
