import { defect, referencedId, type Context } from '../reading/context';
import type { Event, NodeBase } from '../definition';
import { attribute, flag, type XmlElement } from '../../base/xml/xml-element';
import { readProperty } from './properties';
import { readThrown } from './thrown';
import { readTriggers } from './trigger';

export function readEvent(context: Context, element: XmlElement, base: NodeBase): Event {
  if (element.name === 'endEvent' || element.name === 'intermediateThrowEvent') {
    const kind = element.name === 'endEvent' ? 'endEvent' : 'throwEvent';
    const thrown = readThrown(context, element);
    const [note] = kind === 'endEvent' ? readProperty(context, element, 'note') : [];
    if (thrown.ok) return { ...base, kind, thrown: thrown.value, ...(note && { note }) };
    return {
      ...base,
      kind,
      thrown: { kind: 'none' },
      defect: defect(context, element, thrown.error),
    };
  }
  const triggers = readTriggers(context, element);
  if (element.name === 'intermediateCatchEvent') return { ...base, kind: 'catchEvent', triggers };
  const isStart = element.name === 'startEvent';
  // An error always interrupts, whatever the file says.
  const interrupting =
    triggers.some(({ kind }) => kind === 'error') ||
    (flag(element, isStart ? 'isInterrupting' : 'cancelActivity') ?? true);
  if (isStart) return { ...base, kind: 'startEvent', triggers, interrupting };
  const attachedTo = referencedId(context, attribute(element, 'attachedToRef')) ?? '';
  return { ...base, kind: 'boundaryEvent', triggers, interrupting, attachedTo };
}
