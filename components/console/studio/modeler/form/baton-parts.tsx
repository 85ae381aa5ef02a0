import type { FormEditor } from '@bpmn-io/form-js-editor';
import { omit } from 'es-toolkit';
import { h } from 'preact';
import { EMBEDDED_IMAGE, safeHtml } from '@/components/kit/forms/viewer/safe-html';
import { Checkbox } from '@/components/ui/input';
import { t } from '@/components/ui/language';
import { isFeel, type Component } from '@/engine/forms/component';
import type { Host } from '../shared/editor';
import { withHints } from './hints';
import { translate } from './labels';

/** There is no data to evaluate anything with. */
export const NO_EVALUATION: object = {
  expressionLanguage: [
    'value',
    { isExpression: isFeel, evaluate: () => null, evaluateUnaryTest: () => null },
  ],
};

/** Baton leaves out the first two, and its own button completes a task. A form that has one keeps it. */
const NOT_OFFERED = ['iframe', 'documentPreview', 'button'];

type Field = Component & { source?: string; content?: string };
type Drawing = ((props: { field: Field }) => unknown) & {
  config: { name?: string; label: string | null; create: (given: Field, isNew: boolean) => Field };
};

/** As in a task, nothing is fetched from another host and nothing restyles the page. */
const HARMLESS: Record<string, (field: Field) => Partial<Field>> = {
  image: ({ source = '' }) => ({ source: EMBEDDED_IMAGE.test(source) ? source : '' }),
  html: ({ content = '' }) => ({ content: safeHtml(content, []) }),
};

export function offerWhatShows(editor: FormEditor): void {
  const { _formFields: fields } = editor.get('formFields') as {
    _formFields: Record<string, Drawing>;
  };
  // The palette lists the registry's entries.
  for (const type of NOT_OFFERED) Object.defineProperty(fields, type, { enumerable: false });
  for (const [type, stock] of Object.entries(fields)) {
    const harmless = HARMLESS[type];
    const draw = (props: { field: Field }): unknown =>
      stock(harmless ? { ...props, field: { ...props.field, ...harmless(props.field) } } : props);
    const name = translate(stock.config.name ?? stock.config.label ?? '');
    const create = (given: Field, isNew: boolean): Field => {
      const made = stock.config.create(given, isNew);
      return made.label && !given.label ? { ...made, label: translate(made.label) } : made;
    };
    fields[type] = Object.assign(draw, { config: { ...stock.config, name, create } });
  }
  const markdown = editor.get('markdownRenderer') as { render: (text: string) => string };
  const render = markdown.render.bind(markdown);
  markdown.render = (text) => safeHtml(render(text), []);
}

const OUTCOMES = {
  name: 'outcomes',
  value: 'true',
  label: t('Show as buttons that complete the task'),
};

/** The custom properties that Baton reads, by the type of field. */
const SWITCHES: Record<string, typeof OUTCOMES> = {
  radio: OUTCOMES,
  select: OUTCOMES,
  textfield: { name: 'picker', value: 'person', label: t('Pick a person from the directory') },
};

type Group = { id: string; label: string; entries?: { id: string }[] };
type EditField = (field: Component, key: string, value: unknown) => void;

const Island = ({ place }: { place: (element: HTMLElement | null) => void }): unknown =>
  h('div', { class: 'baton-entry', ref: place });

export function addBatonEntries(editor: FormEditor, { islands }: Host): void {
  const getGroups = (field: Component | null, editField: EditField) => (groups: Group[]) => {
    const own = field && SWITCHES[field.type];
    if (!own) return groups;
    const { name, value, label } = own;
    const properties = field.properties ?? {};
    const box = (
      <Checkbox
        label={label}
        checked={String(properties[name]) === value}
        onChange={({ target }) =>
          editField(
            field,
            'properties',
            target.checked ? { ...properties, [name]: value } : omit(properties, [name]),
          )
        }
      />
    );
    const entry = { id: `baton-${name}`, component: Island, place: islands.place(box) };
    return groups.map((group) =>
      group.id === 'general' ? { ...group, entries: [...(group.entries ?? []), entry] } : group,
    );
  };
  const open = (groups: Group[]): Group[] =>
    groups.map((group) => ({
      ...group,
      translate,
      label: translate(group.label),
      entries: group.entries && withHints(group.entries),
      shouldOpen: /^(general|staticOptions|validation)$/.test(group.id),
    }));
  const panel = editor.get('propertiesPanel') as {
    registerProvider: (provider: object, priority: number) => void;
  };
  panel.registerProvider({ getGroups }, 500);
  panel.registerProvider({ getGroups: () => open }, 400);
}
