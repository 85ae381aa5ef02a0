import './content.css';
import './form.css';

import { Form } from '@bpmn-io/form-js-viewer';
import { delay, differenceBy, isEqual } from 'es-toolkit';
import { options as preactOptions } from 'preact';
import { componentsOf, isInput } from '@/engine/forms/component';
import { setAt, valueAt } from '@/engine/forms/paths';
import type { JsonObject } from '@/engine/base/json';
import type { FieldError } from '@/engine/base/result';
import { t } from '@/components/ui/language';
import { batonModule } from './baton-module';
import { collectOutputs, instancesOf } from './collect-outputs';
import type { Choice, TaskFormHandle } from './form-props';
import { onlyTyped } from './only-typed';
import { prepareData, prepareSchema } from './prepare-form';
import type { ViewerContext, ViewerOptions } from './viewer-types';

export interface Viewer {
  /** Takes in the newest props. What the person has typed stays. */
  refresh: () => Promise<void>;
  submit: TaskFormHandle['submit'];
  /** Gives back the errors that belong to no field on screen. */
  showErrors: (errors: FieldError[]) => Promise<FieldError[]>;
  destroy: () => void;
}

// Preact would run effects a frame later. A quick Enter in a tag list then picked the wrong tag.
preactOptions.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

/** Lets Preact draw what has changed, and run its effects. */
const settled = (): Promise<void> => delay(0);

export async function createViewer(parent: HTMLElement, options: ViewerOptions): Promise<Viewer> {
  const context: ViewerContext = {
    ...options,
    environment: () => ({ now: new Date().toISOString(), timeZone: options.serverTimeZone }),
    locked: new Set(),
    uploads: new Set(),
    submitTried: false,
  };
  const container = parent.appendChild(document.createElement('div'));
  // Without debouncing, the form's state always holds the last keystroke.
  const settings = { container, debounce: false, additionalModules: [batonModule(context)] };
  const form = new Form(settings);
  const outputs = (): JsonObject => collectOutputs(form, context.locked);
  let loaded: { form: string; data: string } | null = null;
  let untyped: JsonObject = {};
  let lastDraft: JsonObject = {};
  const typed = (): JsonObject =>
    onlyTyped(componentsOf(options.props().schema), outputs(), untyped, lastDraft);
  const edits = watchEdits(form, container, typed, (draft) => {
    lastDraft = draft;
    options.props().onChange?.(draft);
  });

  // Enter in a field must not complete the task, or reach a form around this one.
  container.addEventListener(
    'submit',
    (event) => {
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
  // form-js keeps a row's errors by its number, which is about to change.
  form.on('repeatRenderManager.remove', () => form._setState({ errors: {} }));

  async function refresh(): Promise<void> {
    const { schema, data, draft, submitted, readOnly = false } = options.props();
    form.setProperty('readOnly', readOnly);
    const content = { form: JSON.stringify([schema, draft ?? {}]), data: JSON.stringify(data) };
    const isEdited = edits.happened() && !submitted;
    if (isEdited && readOnly) return;
    if (content.data === loaded?.data && (isEdited || content.form === loaded.form)) return;
    loaded = content;
    const components = componentsOf(schema);
    if (isEdited) {
      // In place, or the focus would go: what the person has not typed must not stay out of date.
      form._setState({
        data: form._getInitializedFieldData(prepareData(components, data, typed())),
      });
    } else {
      edits.forget();
      lastDraft = draft ?? {};
      await form.importSchema(prepareSchema(schema), prepareData(components, data, lastDraft));
    }
    untyped = form._getInitializedFieldData(prepareData(components, data, {}));
    // Reset and hidden fields go back to the stored values, not to the draft.
    form._setState({
      initialData: form._getInitializedFieldData(prepareData(components, data, null)),
    });
  }

  async function focusFirstError(): Promise<boolean> {
    await settled();
    const field = container.querySelector('.fjs-has-errors');
    const control =
      field?.querySelector<HTMLElement>('input:checked') ??
      field?.querySelector<HTMLElement>('input, textarea, select, button');
    control?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: 'center' });
    return field !== null;
  }

  /** Sets the decisive field, and says whether that brought up others to fill in. */
  async function choose({ value }: Choice): Promise<boolean> {
    const before = instancesOf(form);
    const fieldInstance = before.find(
      ({ valuePath }) => valuePath.join('.') === options.props().decisive,
    );
    if (!fieldInstance) throw new Error(t('The form has changed. Reload the task.'));
    // What the last choice lacked is no fault of this one.
    if (!isEqual(valueAt(outputs(), fieldInstance.valuePath), value)) context.submitTried = false;
    form._update({ fieldInstance, value } as never);
    form._setState({ errors: {} });
    await settled();
    const fresh = differenceBy(instancesOf(form), before, ({ instanceId }) => instanceId).find(
      ({ instanceId, component }) =>
        isInput(component) && component.type !== 'expression' && !context.locked.has(instanceId),
    );
    const control =
      fresh &&
      container.querySelector<HTMLElement>(
        `:is(input, textarea, select, button)[id*="-${CSS.escape(fresh.id)}"]`,
      );
    control?.focus({ preventScroll: true });
    control?.scrollIntoView({ block: 'center' });
    return fresh !== undefined;
  }

  async function submit(choice?: Choice): Promise<JsonObject | null> {
    await settled();
    if (choice && (await choose(choice))) return null;
    const stored = await Promise.all(context.uploads);
    await settled();
    // The person has not yet seen that this file is missing.
    if (stored.includes(false)) {
      container.querySelector('[role=alert]')?.scrollIntoView({ block: 'center' });
      return null;
    }
    form.get<{ fire: (event: string) => void }>('eventBus').fire('presubmit');
    context.submitTried = true;
    form.validate();
    return (await focusFirstError()) ? null : outputs();
  }

  async function showErrors(errors: FieldError[]): Promise<FieldError[]> {
    if (errors.length === 0) return [];
    await settled();
    const byField: JsonObject = {};
    const inputs = instancesOf(form).filter(({ component }) => component.key);
    const unplaced = errors.filter(({ path, message }) => {
      const input = inputs.find(({ valuePath }) => valuePath.join('.') === path);
      if (input) setAt(byField, [input.id, ...Object.values(input.indexes ?? {})], [message]);
      return !input;
    });
    form._setState({ errors: byField });
    await focusFirstError();
    return unplaced;
  }

  function destroy(): void {
    edits.forget();
    form.destroy();
    container.remove();
  }

  await refresh().catch((error) => {
    destroy();
    throw error;
  });
  return { refresh, submit, showErrors, destroy };
}

/** form-js also changes its data while it starts up. Only what follows a person's action is an edit. */
function watchEdits(
  form: Form,
  container: HTMLElement,
  typed: () => JsonObject,
  onEdit: (draft: JsonObject) => void,
): { happened: () => boolean; forget: () => void } {
  let last: string | null = null;
  let happened = false;
  for (const action of ['pointerdown', 'click', 'keydown', 'input', 'change']) {
    container.addEventListener(action, () => (last ??= JSON.stringify(typed())), true);
  }
  form.on('changed', async () => {
    // Which fields are visible is known once the change is drawn.
    await settled();
    if (last === null) return;
    const draft = typed();
    if (JSON.stringify(draft) === last) return;
    last = JSON.stringify(draft);
    happened = true;
    onEdit(draft);
  });
  return {
    happened: () => happened,
    forget: () => {
      last = null;
    },
  };
}
