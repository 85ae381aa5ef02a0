import { expect, test } from 'vitest';
import { file, shape, tag } from '@/engine/runtime/testing/draw';
import { ok, refused } from '@/lib/testing/api';
import { startLine, upload } from '@/lib/testing/models';
import { person, service, unique } from '@/lib/testing/people';

const picker = (key: string) => ({ type: 'textfield', key, properties: { picker: 'person' } });
const paths = ({ errors }: any) => errors.map(({ path }: any) => path);

test('C13 a task takes only active people, and those whom its form opened with', async () => {
  const [system, ann, gone] = [await service(), await person(), await person()];
  await ok(system.patch(`/users/${gone.id}`, { active: false }));
  const list = {
    type: 'dynamiclist',
    path: 'rows',
    isRepeating: true,
    components: [picker('who')],
  };
  const form = [picker('deputy'), picker('earlier'), picker('blank'), list];
  const { task } = await startLine(system, [{ id: 'a', assignee: ann.id, form }], {
    earlier: 'left',
  });
  const complete = (deputy: string, ...others: string[]) =>
    ann.command(task, 'complete', {
      outputs: { deputy, earlier: 'left', blank: '', rows: others.map((who) => ({ who })) },
    });

  const problem = await refused(
    complete('nobody', ann.id, gone.id, system.id, ' '),
    'invalid_outputs',
  );
  expect(paths(problem)).toEqual(['deputy', 'rows.1.who', 'rows.2.who', 'rows.3.who']);
  await ok(complete(ann.id.toUpperCase(), ann.id));
});

test('C13 a start form takes only people who exist', async () => {
  const [system, ann] = [await service(), await person()];
  const processId = unique('process');
  const start = shape('startEvent', {}, tag('zeebe:formDefinition', { formId: processId }));
  const form = JSON.stringify({ id: processId, type: 'default', components: [picker('deputy')] });
  const model = file('start -> a', { start }, processId);
  await ok(system.post('/deployments', upload({ 'p.bpmn': model, 'start.form': form })));
  const send = (deputy: string) => ann.post('/instances', { processId, variables: { deputy } });
  expect(paths(await refused(send('nobody'), 'invalid_outputs'))).toEqual(['deputy']);
  await ok(send(ann.id));
});
