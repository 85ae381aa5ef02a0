import '@bpmn-io/form-js-editor/dist/assets/form-js-editor-base.css';
import '@bpmn-io/form-js-editor/dist/assets/dragula.css';
import '@bpmn-io/properties-panel/dist/assets/properties-panel.css';
import '@/components/kit/forms/viewer/form.css';
import './form-editor.css';

import { FormEditor } from '@bpmn-io/form-js-editor';
import { noop } from 'es-toolkit';
import { SchemaForm } from '@/components/kit/forms/schema-form';
import { t } from '@/components/ui/language';
import { inWords } from '@/engine/base/message';
import { readFormFile } from '@/engine/forms/read-form-file';
import { addPane } from '../shared/canvas';
import { orDestroy, type Editor, type History, type Host } from '../shared/editor';
import { untilPause } from '../shared/typing';
import { addBatonEntries, NO_EVALUATION, offerWhatShows } from './baton-parts';
import { keepForm, readSchema, type Part } from './keep-form';
import { keepReworded } from './reword';

export async function edit(content: string, host: Host): Promise<Editor> {
  const schema = readSchema(content);
  const container = addPane(host.container, 'editor-form');
  const editor = new FormEditor({
    container,
    propertiesPanel: { feelPopupContainer: container },
    additionalModules: [NO_EVALUATION, { debounce: ['value', untilPause] }],
  });
  return orDestroy(editor, async () => {
    editor.on('form.destroy', keepReworded(container));
    offerWhatShows(editor);
    addBatonEntries(editor, host);
    await editor.importSchema(schema);

    const save = (): Part => FormEditor.prototype.getSchema.call(editor);
    const write = keepForm(schema, save());
    const firstSave = write(save());
    editor.on('commandStack.changed', () => {
      const saved = write(save());
      host.onEdit(saved === firstSave ? content : saved);
      host.onState();
    });
    editor.on('error', host.onFault);
    // The panel completes the keys of this schema. It would read expressions with feelin, which is left out.
    editor.getSchema = () => ({
      type: 'default',
      components: host.variables().map(({ name }) => ({ type: 'textfield', key: name })),
    });
    return { history: () => editor.get('commandStack') as History };
  });
}

export async function view(content: string, host: Host): Promise<Editor> {
  const read = readFormFile(content);
  if (!read.ok) throw new Error(inWords(read.error, t));
  const place = host.islands.place(
    <div className="mx-auto max-w-2xl p-6">
      <SchemaForm schema={read.value.form.schema} data={{}} onChange={noop} />
    </div>,
  );
  place(addPane(host.container, 'grow overflow-auto'));
  return { destroy: () => place(null) };
}
