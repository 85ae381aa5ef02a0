import { expect, test } from 'vitest';
import { isOpenToEverybody } from '../model/slots';
import { compile, extended, flow } from '../model/testing/models';
import { soleAssignee } from '../tasks/create';
import { admittedPrincipals } from '../tasks/principals';
import { Simulation } from './testing/simulation';

async function born(body: string, variables = {}, options = {}) {
  const { definition, nodes, about } = await compile(body, options);
  const task = new Simulation(definition).start(variables).at('t');
  const admitted = admittedPrincipals({ ...task, processId: null, callingProcesses: [] });
  expect(isOpenToEverybody(nodes.t)).toBe(admitted.includes('*') && !task.queue);
  return { admitted, holder: soleAssignee(task), failures: task.failures, warnings: about('t') };
}

const lane = (name: string, holds: string, inner = '') =>
  `<lane name="${name}"><flowNodeRef>${holds}</flowNodeRef><childLaneSet>${inner}</childLaneSet></lane>`;
const lanes = (...all: string[]) => `<laneSet>${all.join('')}</laneSet>`;
const task = (attributes = '', inner = '') => `<userTask id="t" ${attributes}>${inner}</userTask>`;
const inside = (body: string) => `<subProcess id="sub">${body}</subProcess>`;
const either = (id: string) => [`u:${id}`, `g:${id}`];
const code = (event: string) => extended(`<camunda:taskListener event="${event}" class="a.B"/>`);
const performer = '<performer><resourceRef>clerk</resourceRef></performer>';
const roots = '<resource id="clerk" name="Clerk,  Senior"/>';

test.each([
  ['a lane', lanes(lane('Sales,&#10; North ', 't')) + task(), either('sales north')],
  ['the inner lane', lanes(lane('Outer', 't', lane('Inner', 't'))) + task(), either('inner')],
  [
    'a lane around an unnamed one',
    lanes(lane('Outer', '', lane(' , ', 't'))) + task(),
    either('outer'),
  ],
  ["its sub-process's lane", lanes(lane('HR', 'sub')) + inside(task()), either('hr')],
  [
    'a lane in its sub-process',
    lanes(lane('HR', 'sub')) + inside(lanes(lane('Pay', 't')) + task()),
    either('pay'),
  ],
  ['a lane before a performer', lanes(lane('HR', 't')) + task('', performer), either('hr')],
  ['a lane before code', lanes(lane('HR', 't')) + task('', code('create')), either('hr')],
  [
    'an assignment before a lane',
    lanes(lane('HR', 't')) + task('camunda:candidateGroups="a"'),
    ['g:a'],
  ],
  ['a performer before an owner', task('flowable:owner="bob"', performer), either('clerk senior')],
  ['a performer with only a name', task('', '<performer name="Buyer"/>'), either('buyer')],
  ['an owner', task('flowable:owner="${boss}"', code('create')), ['u:eve']],
  ['nobody, with code that could assign it', task('', code('create')), []],
  ['everybody, with code that could not', task('', code('complete')), ['*']],
  ['everybody, in an unnamed lane', lanes(lane('', 't'), lane('HR', 'x')) + task(), ['*']],
])('V7 a task is for %s', async (_, body, admitted) => {
  const found = await born(body, { boss: 'Eve' }, { roots });
  expect(found).toMatchObject({ admitted, holder: null, failures: [] });
  expect(found.warnings.includes('open to everybody')).toBe(admitted[0] === '*');
  expect(found.warnings.includes('nobody may do it')).toBe(admitted.length === 0);
});

test('V7 a lane holds what is only drawn in it', async () => {
  const shape = (id: string, y: number, height: number) =>
    `<BPMNShape bpmnElement="${id}"><Bounds x="0" y="${y}" width="100" height="${height}"/></BPMNShape>`;
  const roots = `<BPMNDiagram xmlns="http://www.omg.org/spec/BPMN/20100524/DI"><BPMNPlane>
    ${shape('a', 0, 100)}${shape('b', 100, 100)}${shape('t', 90, 60)}</BPMNPlane></BPMNDiagram>`;
  const body = lanes('<lane id="a" name="A"/><lane id="b" name="B"/>') + task();
  expect((await born(body, {}, { roots })).admitted).toEqual(either('b'));
});

test('V7 a queue stands in for the lane, unless it turns out blank', async () => {
  const queue =
    '<camunda:properties><camunda:property name="queue" value="${q}"/></camunda:properties>';
  const body = `${lanes(lane('HR', 't'))}<startEvent id="s"/>${task('', extended(queue))}${flow('s', 't')}`;
  expect((await born(body, { q: 'desk' })).admitted).toEqual(['*']);
  expect((await born(body, { q: ' ' })).admitted).toEqual(either('hr'));
});

test.each(['camunda', 'operaton', 'activiti', 'flowable'])(
  'V8 in %s an assignee beside candidates is the first holder',
  async (prefix) => {
    const body = task(`${prefix}:assignee="\${who}" ${prefix}:candidateGroups="team"`);
    const held = await born(body, { who: 'Ann' });
    expect(held).toMatchObject({ admitted: ['u:ann', 'g:team'], holder: 'ann' });
    expect(held.warnings).not.toMatch(/shuts out/);
    for (const who of [null, ' ']) {
      expect(await born(body, { who })).toMatchObject({
        admitted: ['g:team'],
        holder: null,
        failures: [],
      });
    }
    expect(await born(body)).toMatchObject({
      admitted: ['g:team'],
      failures: [{ slot: 'assignee' }],
    });
    expect((await born(task(`${prefix}:assignee="\${who}"`), { who: null })).admitted).toEqual([]);
  },
);

test('V8 in standard and Zeebe files the assignee shuts out the candidates, with a warning', async () => {
  const role = (name: string, who: string) =>
    `<${name}><resourceAssignmentExpression><formalExpression>${who}</formalExpression></resourceAssignmentExpression></${name}>`;
  const roles = role('humanPerformer', 'ann') + role('potentialOwner', 'group(team)');
  const zeebe = extended('<zeebe:assignmentDefinition assignee="ann" candidateGroups="team"/>');
  for (const body of [task('', roles), task('camunda:modelerTemplate="x"', zeebe)]) {
    const found = await born(body);
    expect(found).toMatchObject({ admitted: ['u:ann'], holder: 'ann' });
    expect(found.warnings).toMatch(/shuts out its candidates/);
  }
  expect((await born(task('activiti:priority="1"', roles))).admitted).toEqual(['u:ann', 'g:team']);
});
