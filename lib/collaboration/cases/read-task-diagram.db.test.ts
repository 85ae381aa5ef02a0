import { expect, test } from 'vitest';
import { ok, refused } from '@/lib/testing/api';
import { openTasks, startLine } from '@/lib/testing/models';
import { team } from '@/lib/testing/people';
import { newTask } from '@/lib/testing/tasks';

test('the diagram marks the current step and the path taken, for those who see the task', async () => {
  const { ann, outsider, manager, system } = await team();
  const { task, instance } = await startLine(
    system,
    ['a', 'b', 'c'].map((id) => ({ id, assignee: ann.id })),
  );
  await ok(ann.command(task, 'complete'));
  const [second] = await openTasks(system, instance);
  const path = `/tasks/${second.id}/diagram`;

  const diagram = await ok(ann.get(path));
  expect(diagram.xml).toContain('BPMNShape');
  expect(diagram.current).toEqual(['b']);
  expect(diagram.passed).toEqual(['start', 'start_to_a', 'a', 'a_to_b', 'b']);
  expect(await ok(manager.get(path))).toEqual(diagram);
  await refused(outsider.get(path), 'not_eligible');
  await refused(ann.get(`/tasks/${(await newTask(ann)).id}/diagram`), 'not_found');

  await ok(system.post(`/instances/${instance.id}/cancel`));
  expect((await ok(manager.get(path))).current).toEqual([]);
});
