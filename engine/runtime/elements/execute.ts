import type { FlowNode } from '../../model/definition';
import type { Run } from '../core/run';
import type { Activation, Next } from '../core/state';
import { holdsAt, valueAt } from '../core/values';
import { startCall } from './call-activity';
import { awaitTriggers } from './catch-event';
import { awaitFirstEvent } from './event-gateway';
import { askForChoice } from './exclusive-gateway';
import { openJob } from './job';
import { startLoop } from './loop';
import { decide } from './rule-task';
import { startScope } from './scope';
import { throwEvent } from './throw-event';
import { openUserTask } from './user-task';

type Kind = FlowNode['kind'];
type Work<Of extends Kind> = (run: Run, token: Activation, node: FlowNode & { kind: Of }) => Next;

const passThrough = (): Next => 'finish';

const runScript: Work<'scriptTask'> = (run, token, { script, resultVariable }) => {
  const value = valueAt(run, token, script);
  if (resultVariable) token.results = { [resultVariable]: value };
  return 'finish';
};

/** What each kind of element does once a token has entered it. */
const ELEMENTS: { [Of in Kind]: Work<Of> } = {
  userTask: openUserTask,
  job: (run, token, { job }) => openJob(run, token, job),
  scriptTask: runScript,
  ruleTask: decide,
  receiveTask: awaitTriggers,
  callActivity: startCall,
  subProcess: (run, token, { scope }) => startScope(run, token, scope),
  passThrough,

  startEvent: passThrough,
  boundaryEvent: passThrough,
  catchEvent: awaitTriggers,
  throwEvent,
  endEvent: throwEvent,

  exclusiveGateway: (run, token, node) =>
    node.pickedByPerson ? askForChoice(run, token, node) : 'leave',
  eventGateway: awaitFirstEvent,
  parallelGateway: passThrough,
  inclusiveGateway: passThrough,
};

export function execute(run: Run, activation: Activation, node: FlowNode): Next {
  if (activation.role === 'loop') return startLoop(run, activation);
  const isSkipped =
    'skipIf' in node && node.skipIf?.every((test) => holdsAt(run, activation, test));
  return isSkipped ? 'finish' : (ELEMENTS[node.kind] as Work<Kind>)(run, activation, node);
}
