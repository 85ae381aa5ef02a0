import { describe, expect, test } from 'vitest';
import {
  bpmn,
  decision,
  dmn,
  extended,
  flow,
  formFile,
  type Files,
} from '@/engine/model/testing/models';
import { workshop } from '@/lib/processes/testing/processes';
import { listAll, ok, refused } from '@/lib/testing/api';
import { openTasks, upload } from '@/lib/testing/models';
import { unique } from '@/lib/testing/people';

const app = await workshop();
const post = (files: Files) => app.system.post('/deployments', upload(files));
const deploy = (files: Files) => ok(post(files));
const said = ({ warnings }) => warnings.map(({ message }) => message).join('\n');

/** The element `e`, after a task that holds the instance up. */
const model = (id: string, element: string, startForm = '') =>
  bpmn(
    `<startEvent id="s" ${startForm}/><userTask id="first"/>${element}${flow('s', 'first')}${flow('first', 'e')}`,
    { id },
  );

async function reach(processId: string, variables = {}) {
  const instance = await app.start(processId, variables);
  await app.complete(instance, 'first');
  return app.read(instance);
}

describe('a decision', () => {
  const rules = (id: string, n: number, tag = 'none') => ({
    'r.dmn': dmn(decision(id, `${n}`))
      .replace(
        '<decision ',
        `<decision xmlns:c="http://camunda.org/schema/1.0/dmn" ${n % 2 ? '' : `c:versionTag="${tag}"`} `,
      )
      .replace(
        '<variable',
        `${n % 2 ? extended(`<versionTag xmlns="http://camunda.org/schema/zeebe/1.0" value="${tag}"/>`) : ''}<variable`,
      ),
  });
  const zeebe =
    (more = '') =>
    (id: string) =>
      `<businessRuleTask id="e">${extended(`<zeebe:calledDecision decisionId="${id}" resultVariable="${id}" ${more}/>`)}</businessRuleTask>`;
  const camunda =
    (more = '') =>
    (id: string) =>
      `<businessRuleTask id="e" camunda:decisionRef="${id}" camunda:resultVariable="${id}" camunda:mapDecisionResult="singleEntry" ${more}/>`;
  const flowable = (same: string) => (id: string) =>
    `<serviceTask id="e" flowable:type="dmn">${extended(`<flowable:field name="decisionTableReferenceKey" stringValue="${id}"/><flowable:field name="sameDeployment" stringValue="${same}"/>`)}</serviceTask>`;
  const newId = () => unique('d').replace(/\W/g, '');

  test.each([
    ['Zeebe, by default', zeebe(), 4],
    ['Zeebe, deployment', zeebe('bindingType="deployment"'), 2],
    ['Zeebe, tag', zeebe('bindingType="versionTag" versionTag="old"'), 1],
    ['Camunda 7, by default', camunda(), 4],
    ['Camunda 7, deployment', camunda('camunda:decisionRefBinding="deployment"'), 2],
    [
      'Camunda 7, computed version',
      camunda('camunda:decisionRefBinding="version" camunda:decisionRefVersion="${n}"'),
      3,
    ],
    [
      'Camunda 7, computed tag',
      camunda('camunda:decisionRefBinding="versionTag" camunda:decisionRefVersionTag="${tag}"'),
      2,
    ],
    ['Flowable, same deployment', flowable('true'), 2],
    ['Flowable, any deployment', flowable('false'), 4],
  ])('is bound when it is reached: %s', async (_, element, expected) => {
    const [id, processId] = [newId(), unique('p')];
    await deploy(rules(id, 1, 'old'));
    await deploy({ 'p.bpmn': model(processId, element(id)), ...rules(id, 2, 'own') });
    const instance = await app.start(processId, { n: 3, tag: 'own' });
    await deploy(rules(id, 3));
    await deploy(rules(id, 4));
    await app.complete(instance, 'first');
    expect((await app.read(instance)).variables[id]).toBe(expected);
  });

  test('may come after its model; a missing version is an incident until it does', async () => {
    const [id, latest, tagged] = [newId(), unique('p'), unique('p')];
    const files = {
      a: model(latest, zeebe()(id)),
      b: model(tagged, zeebe('bindingType="versionTag" versionTag="v"')(id)),
    };
    expect(said(await deploy(files))).toMatch(/is not deployed/);
    await deploy(rules(id, 1));
    expect(said(await deploy(files))).not.toMatch(/is not deployed/);
    expect((await reach(latest)).variables[id]).toBe(1);
    const stuck = await reach(tagged);
    await deploy(rules(id, 2, 'v'));
    await ok(app.system.post(`/incidents/${stuck.incidents[0].id}/retry`));
    expect((await app.read(stuck)).variables[id]).toBe(2);
  });
});

test('a call may compute the version that it is bound to', async () => {
  const [called, caller] = [unique('called'), unique('caller')];
  for (const task of ['one', 'two', 'three']) await app.deploy(`start -> ${task}`, {}, called);
  const call = `<callActivity id="e" calledElement="${called}" camunda:calledElementBinding="version" camunda:calledElementVersion="\${n}"/>`;
  await deploy({ p: model(caller, call) });
  expect(await app.tasksAt(await reach(caller, { n: 2 }))).toEqual(['two']);
});

describe('a form', () => {
  const zeebe = (id: string, more = '') =>
    `<userTask id="e">${extended(`<zeebe:formDefinition formId="${id}" ${more}/>`)}</userTask>`;
  const keyed = (key: string) => `<userTask id="e" camunda:formKey="${key}"/>`;
  async function fieldOf(instance: { id: string }) {
    const [task] = await openTasks(app.system, instance);
    return (await ok(app.ann.get(`/tasks/${task.id}`))).form?.components[0].key ?? null;
  }
  const fieldAt = async (processId: string, variables = {}) =>
    fieldOf(await reach(processId, variables));

  test('deployed alone counts for the next task, and an open task keeps its own', async () => {
    const [id, processId] = [unique('f'), unique('p')];
    await deploy({ p: model(processId, zeebe(id)), 'a.form': formFile(id, 'old') });
    const [open, running] = [await reach(processId), await app.start(processId)];
    const corrected = { 'a (1).form': formFile(id, 'new') };
    expect(await deploy(corrected)).toMatchObject({
      forms: [{ id, version: 2, changed: true }],
      warnings: [],
    });
    expect((await deploy(corrected)).forms).toMatchObject([{ version: 2, changed: false }]);
    await app.complete(running, 'first');
    expect([await fieldOf(open), await fieldOf(running)]).toEqual(['old', 'new']);
    await app.complete(open, 'e', { old: 'x' });
    expect((await app.read(open)).variables.old).toBe('x');
  });

  test.each([
    [(id) => zeebe(id, 'bindingType="deployment"'), 'two'],
    [(id) => zeebe(id, 'bindingType="versionTag" versionTag="one"'), 'one'],
    [
      (id) =>
        `<userTask id="e" camunda:formRef="${id}" camunda:formRefBinding="version" camunda:formRefVersion="\${n}"/>`,
      'one',
    ],
    [(id) => `<userTask id="e" camunda:formRef="${id}" camunda:formRefBinding="latest"/>`, 'three'],
    [(id) => keyed(`camunda-forms:deployment:${id}.form`), 'two'],
    [(id) => keyed(`camunda-forms:app:${id}.form`), 'three'],
    [() => keyed('${which}'), 'three'],
  ])('is bound as the model says (%#)', async (element, expected) => {
    const [id, processId] = [unique('f'), unique('p')];
    const form = (key: string) => ({
      [`${id}.form`]: formFile(id, key).replace('{', `{"versionTag":"${key}",`),
    });
    await deploy(form('one'));
    await deploy({ p: model(processId, element(id)), ...form('two') });
    await deploy(form('three'));
    expect(await fieldAt(processId, { n: 1, which: id })).toBe(expected);
  });

  test('stays with a model that is sent without it, at the start too', async () => {
    const [id, processId] = [unique('f'), unique('p')];
    const p = model(processId, keyed(`app:${id}.html`), `camunda:formRef="${id}s"`);
    const first = await deploy({
      p,
      [`${id}.form`]: formFile('Form_1', 'own'),
      's.form': formFile(`${id}s`, 'why'),
    });
    expect((await deploy({ p })).processes).toMatchObject([{ version: 1, changed: false }]);
    const second = await deploy({ p: `${p}<!-- moved -->` });
    expect([second.processes[0].version, second.warnings]).toEqual([2, first.warnings]);
    expect(await fieldAt(processId)).toBe('own');
    expect((await ok(app.ann.get(`/processes/${processId}`))).form.components[0].key).toBe('why');
  });

  test('admits no start in place of the version that the model names', async () => {
    const [id, processId] = [unique('f'), unique('p')];
    const bound = (version: string) =>
      model(
        processId,
        '<userTask id="e"/>',
        `camunda:formRef="${id}" camunda:formRefBinding="version" camunda:formRefVersion="${version}"`,
      );
    await deploy({ p: bound('2'), 's.form': formFile(id, 'old') });
    const start = (variables) => app.ann.post('/instances', { processId, variables });
    await refused(start({ old: 'x' }), 'conflict');
    await deploy({ 's.form': formFile(id, 'why') });
    await ok(start({ why: 'x' }));
    expect(said(await deploy({ p: bound('${n}') }))).toMatch(/version of the form .* is computed/);
  });

  test('may come after its model, and then guards the start', async () => {
    const [id, processId] = [unique('f'), unique('p')];
    expect(
      said(await deploy({ p: model(processId, zeebe(id), `camunda:formRef="${id}"`) })),
    ).toMatch(/is missing/);
    const before = await reach(processId);
    const form = formFile(id, 'why').replace('"key"', '"validate":{"required":true},"key"');
    expect((await deploy({ 'late.form': form })).warnings).toEqual([]);
    expect([await fieldOf(before), await fieldAt(processId)]).toEqual([null, 'why']);
    expect(await listAll(app.ann, `/processes?q=${processId}`)).toMatchObject([
      { hasStartForm: true },
    ]);
    await refused(app.ann.post('/instances', { processId }), 'invalid_outputs');
    expect(said(await deploy({ 'stray.form': formFile(unique('f')) }))).toMatch(/Nothing uses/);
  });

  test.each([true, false])(
    'never crosses to a model whose form has the same file name (ids: %s)',
    async (hasIds) => {
      const [name, a, b, c] = [`${unique('approve')}.form`, unique('a'), unique('b'), unique('c')];
      const p = (id: string) => model(id, keyed(`camunda-forms:app:${name}`));
      const form = (owner: string, key: string) => ({ [name]: formFile(hasIds ? owner : '', key) });
      await deploy({ p: p(a), ...form(a, 'ofA') });
      await deploy({ p: p(b), ...form(b, 'ofB') });
      await deploy({ p: `${p(a)} ` });
      expect(said(await deploy({ p: p(c) }))).toMatch(/is missing/);
      const fields = async () => [await fieldAt(a), await fieldAt(b), await fieldAt(c)];
      expect(await fields()).toEqual(['ofA', 'ofB', null]);

      if (hasIds) await deploy(form(a, 'better'));
      else await refused(post(form(a, 'better')), 'invalid_model');
      expect(await fields()).toEqual([hasIds ? 'better' : 'ofA', 'ofB', null]);
    },
  );

  test('that a model took up by its name is not replaced by a namesake', async () => {
    const [name, a, b] = [`${unique('approve')}.form`, unique('a'), unique('b')];
    for (const id of [a, b]) {
      await deploy({ [name]: formFile(id, id === a ? 'ofA' : 'ofB') });
      await deploy({ p: model(id, keyed(name)) });
    }
    expect([await fieldAt(a), await fieldAt(b)]).toEqual(['ofA', 'ofB']);
  });
});
