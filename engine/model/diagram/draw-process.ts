import { layoutProcess } from 'bpmn-auto-layout';
import { maxBy, partition, uniq } from 'es-toolkit';
import { flowElementsIn, supplyIds } from '../compile/check-elements';
import { nodesIn } from '../compile/compile-scope';
import { decodeFile } from '../files/decode-file';
import { parseXml } from '../../base/xml/parse-xml';
import { attribute, children, descendants, type XmlElement } from '../../base/xml/xml-element';
import { MODEL_LIMITS } from '../limits';
import { BPMN_DI, writeDrawing } from './write-drawing';

function element(
  uri: string,
  name: string,
  values: Record<string, string>,
  inner: XmlElement[] = [],
): XmlElement {
  const attributes = Object.entries(values).map(([key, value]) => ({ uri: '', name: key, value }));
  return { uri, name, attributes, children: inner, text: '', parent: null };
}

/** The file's diagram that shows most of the process's top level, if any shows some. */
function findDiagram(root: XmlElement, process: XmlElement): XmlElement | undefined {
  const ids = new Set(nodesIn(process).map((node) => attribute(node, 'id')));
  const shown = (diagram: XmlElement): number =>
    descendants(diagram).filter((shape) =>
      ids.has(attribute(shape, 'bpmnElement')?.replace(/^\w+:/, '') ?? ''),
    ).length;
  const best = maxBy(children(root, 'BPMNDiagram', [BPMN_DI]), shown);
  return best && shown(best) > 0 ? best : undefined;
}

/** The layouter follows `incoming` and `outgoing` children, which are optional. */
function spellOutFlows(elements: XmlElement[]): void {
  const byId = new Map(elements.map((one) => [attribute(one, 'id'), one]));
  for (const one of elements) {
    one.children = one.children.filter(({ name }) => name !== 'incoming' && name !== 'outgoing');
  }
  for (const flow of elements.filter(({ name }) => name === 'sequenceFlow')) {
    const text = attribute(flow, 'id') ?? '';
    const source = byId.get(attribute(flow, 'sourceRef'));
    const target = byId.get(attribute(flow, 'targetRef'));
    if (!source || !target) continue;
    source.children.push({ ...element(flow.uri, 'outgoing', {}), text });
    target.children.push({ ...element(flow.uri, 'incoming', {}), text });
  }
}

async function layOut(root: XmlElement, process: XmlElement): Promise<string | null> {
  const elements = flowElementsIn(process);
  if (elements.length > MODEL_LIMITS.laidOutElements) return null;
  supplyIds(elements);
  spellOutFlows(elements);
  // The layouter folds up a sub-process unless a shape says otherwise.
  const expanded = elements
    .filter(({ name }) => name === 'subProcess')
    .map((one) => attribute(one, 'id') ?? '')
    .map((id) =>
      element(BPMN_DI, 'BPMNShape', { id: `${id}_hint`, bpmnElement: id, isExpanded: 'true' }),
    );
  const hints = element(BPMN_DI, 'BPMNDiagram', {}, [element(BPMN_DI, 'BPMNPlane', {}, expanded)]);
  return layoutProcess(writeDrawing({ ...root, children: [process, hints] })).catch(() => null);
}

/** BPMN XML that a viewer can show for one process of a file, or null if it cannot be drawn. */
export async function drawProcess(bytes: Uint8Array, processId: string): Promise<string | null> {
  const text = decodeFile(bytes);
  const parsed = text.ok ? parseXml(text.value.text) : text;
  const root = parsed.ok ? parsed.value.root : undefined;
  const process = children(root, 'process').find((one) => attribute(one, 'id') === processId);
  if (!root || !process) return null;
  const diagram = findDiagram(root, process);
  if (!diagram) return layOut(root, process);
  // A viewer opens the first diagram.
  const [diagrams, model] = partition(root.children, ({ uri }) => uri === BPMN_DI);
  return writeDrawing({ ...root, children: uniq([...model, diagram, ...diagrams]) });
}
