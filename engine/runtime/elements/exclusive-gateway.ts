import { MANAGERS_GROUP } from '../../base/actor';
import type { JsonObject } from '../../base/json';
import { choiceForm } from '../../forms/choice-form';
import type { OutputRules } from '../../forms/form';
import type { FlowNode } from '../../model/definition';
import { maskName } from '../../model/mask-name';
import { parentOf } from '../core/activations';
import { leaveFarewells } from '../core/farewells';
import { outgoingFlows, takeFlows } from '../core/flows';
import { placeOf } from '../core/place';
import { nodeById, present, type Run } from '../core/run';
import type { Activation, Next } from '../core/state';
import { plainSettings } from '../core/task-request';
import { openWait } from '../core/waits';

export const CHOICE = 'chosenFlow';

const questionOf = (gateway: FlowNode): string => gateway.name ?? 'Choose what happens next';

/** With no condition to go by, taking the first flow could approve something silently. */
export function askForChoice(run: Run, gateway: Activation, node: FlowNode): Next {
  const { lastPerformer } = run.checkpoint;
  const request = {
    ...plainSettings(questionOf(node)),
    searchText: '',
    place: placeOf(run, gateway),
  };
  if (lastPerformer) request.eligibility.assignee = [lastPerformer];
  else request.eligibility.candidateGroups = [MANAGERS_GROUP];
  openWait(run, gateway, { kind: 'task', elementId: node.id }, request);
  return null;
}

export function choiceRules(run: Run, gateway: FlowNode): OutputRules {
  const options = outgoingFlows(run, gateway).map(({ id, name, target }) => ({
    value: id,
    label: name ?? maskName(nodeById(run, target).name ?? target),
  }));
  return {
    form: choiceForm(CHOICE, questionOf(gateway), options),
    declared: [],
    protectedNames: [],
  };
}

export function takeChosenFlow(
  run: Run,
  gateway: Activation,
  node: FlowNode,
  outputs: JsonObject,
): Next {
  const chosen = outgoingFlows(run, node).find(({ id }) => id === outputs[CHOICE]);
  leaveFarewells(run, gateway, parentOf(run, gateway));
  takeFlows(run, gateway, [present(chosen, 'such flow to choose')]);
  return null;
}
