import { nodesIn } from './compile-scope';
import { refuse, type Context } from './context';
import { attribute, children, type XmlElement } from './files/xml-element';
import { MODEL_LIMITS } from './limits';

function flowElementsIn(container: XmlElement): XmlElement[] {
  const inner = children(container, 'subProcess').flatMap(flowElementsIn);
  return [...nodesIn(container), ...children(container, 'sequenceFlow'), ...inner];
}

/** Gives every node and flow an id of its own, and says whether the process can be compiled. */
export function checkElements(context: Context, process: XmlElement): boolean {
  const elements = flowElementsIn(process);
  const flows = elements.filter(({ name }) => name === 'sequenceFlow').length;
  if (elements.length - flows > MODEL_LIMITS.nodes || flows > MODEL_LIMITS.flows) {
    refuse(
      context,
      process,
      `A process has at most ${MODEL_LIMITS.nodes} tasks, events and gateways, and ${MODEL_LIMITS.flows} flows. Split it with call activities.`,
    );
    return false;
  }
  const seen = new Set<string>();
  for (const [index, element] of elements.entries()) {
    const id = attribute(element, 'id');
    // Hand-written files leave out the ids that nothing refers to.
    if (id === null)
      element.attributes.unshift({ uri: '', name: 'id', value: `${element.name}#${index + 1}` });
    else if (seen.has(id))
      refuse(context, element, `Two elements have the id "${id}". Give each its own.`);
    else seen.add(id);
  }
  return true;
}
