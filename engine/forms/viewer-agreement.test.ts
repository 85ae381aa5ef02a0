// @vitest-environment jsdom
import { Form } from '@bpmn-io/form-js-viewer';
import { delay } from 'es-toolkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { valueAt } from './paths';
import { filledForm } from './testing/form-arbitraries';
import { formOf, submit } from './testing/forms';

async function submitInViewer(schema, data) {
  const viewer: any = new Form({ container: document.createElement('div') });
  await viewer.importSchema(schema, data);
  await delay(0);
  const result = viewer.submit();
  const badPaths = viewer
    .get('formFieldInstanceRegistry')
    .getAllKeyed()
    .filter(({ id, indexes }) =>
      valueAt(result.errors, [id, ...Object.values<number>(indexes ?? {})]),
    )
    .map(({ valuePath }) => valuePath.join('.'));
  viewer.destroy();
  return { outputs: result.data, badPaths };
}

test('D3 the server refuses the same fields as the form-js viewer, and stores what it submits', async () => {
  const verdicts = { accepted: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(filledForm, async ({ components, entered, stored }) => {
      const form = formOf(...components);
      const viewer = await submitInViewer(form.schema, { ...stored, ...entered });
      const server = submit(form, viewer.outputs, stored);

      expect(Object.keys(server.errors ?? {}).sort()).toEqual(viewer.badPaths.sort());
      if (!server.errors) expect(server).toEqual(viewer.outputs);
      verdicts[server.errors ? 'refused' : 'accepted']++;
    }),
    { seed: 20_301, numRuns: 200 },
  );
  expect(Math.min(verdicts.accepted, verdicts.refused)).toBeGreaterThan(20);
});
