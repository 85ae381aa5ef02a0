import { escape } from 'es-toolkit';
import { draw, shape, tag, type Shape, type Shapes } from './draw';

const text = (name: string, content: string) => tag(name, {}, escape(content));

// Event definitions.
export const after = (duration: string) =>
  tag('timerEventDefinition', {}, text('timeDuration', duration));
export const every = (cycle: string) => tag('timerEventDefinition', {}, text('timeCycle', cycle));
/** `key` is the variable that holds the correlation key. */
export const message = (name: string, key?: string) =>
  tag('messageEventDefinition', { messageRef: `message.${name}${key ? `.${key}` : ''}` });
export const signal = (name: string) =>
  tag('signalEventDefinition', { signalRef: `signal.${name}` });
export const error = (code?: string, attributes = {}) =>
  tag('errorEventDefinition', { errorRef: code && `error.${code}`, ...attributes });
export const escalation = (code?: string) =>
  tag('escalationEventDefinition', { escalationRef: code && `escalation.${code}` });
export const when = (feel: string) =>
  tag(
    'conditionalEventDefinition',
    {},
    text('condition', feel.startsWith('$') ? feel : `=${feel}`),
  );
export const link = (name: string) => tag('linkEventDefinition', { name });
export const compensation = (activityRef?: string) =>
  tag('compensateEventDefinition', { activityRef });
export const terminate = tag('terminateEventDefinition');

// Events.
export const start = (trigger: string, isInterrupting = true, ...more: string[]) =>
  shape('startEvent', { isInterrupting }, trigger, ...more);
export const end = (...children: string[]) => shape('endEvent', {}, ...children);
export const catching = (...children: string[]) => shape('intermediateCatchEvent', {}, ...children);
export const throwing = (...children: string[]) => shape('intermediateThrowEvent', {}, ...children);
export const boundary = (attachedToRef: string, trigger: string, cancelActivity = true) =>
  shape('boundaryEvent', { attachedToRef, cancelActivity }, trigger);

/** A compensation handler for an activity, with its boundary event and association. */
export const undoes =
  (activity: string): Shape =>
  (id) =>
    shape('userTask', { isForCompensation: true })(id) +
    boundary(activity, compensation())(`${id}_boundary`) +
    tag('association', { id: `${id}_link`, sourceRef: `${id}_boundary`, targetRef: id });

// Gateways. `fallback` is the default flow, as `from-to`.
export const exclusive = (fallback?: string) => shape('exclusiveGateway', { default: fallback });
export const inclusive = (fallback?: string) => shape('inclusiveGateway', { default: fallback });
export const parallel = shape('parallelGateway');
export const eventBased = shape('eventBasedGateway');

// Activities.
export const task = (...children: string[]) => shape('userTask', {}, ...children);
export const pass = (...children: string[]) => shape('task', {}, ...children);
export const jobType = (type: string, retries?: string) =>
  tag('zeebe:taskDefinition', { type, retries });
export const job = (...children: string[]) => shape('serviceTask', {}, ...children);
export const script = (resultVariable: string, feel: string, ...children: string[]) =>
  shape(
    'scriptTask',
    {},
    tag('zeebe:script', { expression: `=${feel}`, resultVariable }),
    ...children,
  );
export const call = (processId: string, ...children: string[]) =>
  shape('callActivity', {}, tag('zeebe:calledElement', { processId }), ...children);
export const sub = (paths: string, shapes: Shapes = {}, ...children: string[]) =>
  shape('subProcess', {}, ...children, draw(paths, shapes));
export const eventSub = (paths: string, shapes: Shapes) =>
  shape('subProcess', { triggeredByEvent: true }, draw(paths, shapes));

// Settings of activities.
export const assign = (slots: Record<string, string>) => tag('zeebe:assignmentDefinition', slots);

export const properties = (values: Record<string, string>) =>
  tag(
    'zeebe:properties',
    {},
    Object.entries(values)
      .map(([name, value]) => tag('zeebe:property', { name, value }))
      .join(''),
  );

/** FEEL by target. */
export function io(inputs: Record<string, string>, outputs: Record<string, string> = {}) {
  const mappings = (name: string, all: Record<string, string>) =>
    Object.entries(all).map(([target, feel]) => tag(name, { source: `=${feel}`, target }));
  const all = [...mappings('zeebe:input', inputs), ...mappings('zeebe:output', outputs)];
  return tag('zeebe:ioMapping', {}, all.join(''));
}

/** Repeats over a list, each element being `item`. `collect` is gathered into `results`. */
export function each(list: string, { sequential = false, collect = '', until = '' } = {}) {
  const settings = tag('zeebe:loopCharacteristics', {
    inputCollection: `=${list}`,
    inputElement: 'item',
    ...(collect && { outputCollection: 'results', outputElement: `=${collect}` }),
  });
  return tag(
    'multiInstanceLoopCharacteristics',
    { isSequential: sequential },
    tag('extensionElements', {}, settings) + (until && text('completionCondition', `=${until}`)),
  );
}

export const times = (count: string) =>
  tag('multiInstanceLoopCharacteristics', {}, text('loopCardinality', count));

export const repeatWhile = (feel: string, attributes = {}) =>
  tag('standardLoopCharacteristics', attributes, feel && text('loopCondition', `=${feel}`));
