import { expect, test } from 'vitest';
import { MODEL_LIMITS } from '../limits';
import { bpmn, extended, flow } from '../testing/models';
import { drawProcess } from './draw-process';

const draw = (xml: string, processId = 'p') =>
  drawProcess(new TextEncoder().encode(xml), processId);
const drawnIn = (xml: string | null) =>
  [...xml!.matchAll(/(?:Shape|Edge) [^>]*bpmnElement="([^"]+)"/g)].map(([, id]) => id);

const diagram = (shown: string) =>
  `<d:BPMNDiagram xmlns:d="http://www.omg.org/spec/BPMN/20100524/DI"><d:BPMNPlane><d:BPMNShape bpmnElement="${shown}"/></d:BPMNPlane></d:BPMNDiagram>`;

test('a process with no diagram is laid out, flows and sub-processes too', async () => {
  const body = `<startEvent id="a"/><subProcess id="s"><task id="inner"/></subProcess>${flow('a', 's')}`;
  const xml = await draw(
    bpmn(body, { roots: `<process id="first"><task id="x"/></process>${diagram('x')}` }),
  );
  expect(drawnIn(xml).sort()).toEqual(['a', 'a-s', 'inner', 's']);
  expect(xml).toMatch(/bpmnElement="s" isExpanded="true"/);
});

test("the process's own diagram is kept, and comes first", async () => {
  const xml = await draw(
    bpmn('<task id="t" name="A &amp; &quot;B&quot;&#10;C"/>', {
      roots: diagram('x') + diagram('tns:t'),
    }),
  );
  expect(drawnIn(xml)).toEqual(['t', 'x']);
  expect(xml).toContain('name="A &amp; &quot;B&quot;&#10;C"');
});

test('settings, scripts and expressions stay out of it', async () => {
  const body = `<scriptTask id="t" camunda:assignee="secret">${extended('<zeebe:header value="secret"/>')}
    <documentation>secret</documentation><script>secret</script></scriptTask>${flow('t', 't', '=secret')}
    <textAnnotation id="n"><text>Drawn note</text></textAnnotation>`;
  const xml = await draw(bpmn(body, { roots: diagram('t') }));
  expect(xml).toContain('Drawn note');
  expect(xml).not.toContain('secret');
});

test('there is none for an unknown process, or one too large to lay out', async () => {
  expect(await draw(bpmn('<task/>'), 'other')).toBeNull();
  expect(await draw(bpmn('<task/>'.repeat(MODEL_LIMITS.laidOutElements + 1)))).toBeNull();
});
