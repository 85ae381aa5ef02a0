import { nameOf, type XmlElement } from '../../base/xml/xml-element';
import type { NodeBase } from '../definition';
import { ask, askAll, warn, type Context } from '../reading/context';
import { readListeners } from './listeners';

export function warnAboutIgnored(context: Context, element: XmlElement): void {
  for (const message of askAll(context, 'ignored', element).flat()) warn(context, element, message);
}

/** What every node has. Its flows are filled in once the whole scope is read. */
export function readNodeBase(
  context: Context,
  element: XmlElement,
  place: Pick<NodeBase, 'id' | 'parent'>,
): NodeBase {
  warnAboutIgnored(context, element);
  return {
    ...place,
    name: nameOf(element),
    incoming: [],
    outgoing: [],
    defaultFlow: null,
    inputs: [],
    outputs: [],
    mappedOutputsOnly: false,
    ...ask(context, 'mappings', element),
    defect: null,
    ...readListeners(context, element),
  };
}
