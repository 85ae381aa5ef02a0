import type { Form } from '../forms/form';
import { warn, type Context } from './context';
import type { FormFile } from './files/read-files';
import { readStorableForm } from './files/read-storable-form';
import { attribute, type XmlElement } from './files/xml-element';
import { isMarkedAsExpression } from './read-expression';

const lastSegment = (key: string): string => key.replace(/\?.*/s, '').replace(/^.*[:/\\]/s, '');

/** macOS spells accents in file names differently, and Windows ignores case. */
const stemOf = (name: string): string =>
  lastSegment(name)
    .replace(/(\.(form|json|x?html|jsf))+$/i, '')
    .normalize('NFC')
    .toLowerCase();

function findFile(forms: FormFile[], key: string): FormFile | undefined {
  const segment = lastSegment(key);
  return (
    forms.find(({ id }) => id === key) ??
    forms.find(({ id, name }) => id === segment || lastSegment(name) === segment) ??
    forms.find(({ id, name }) => [name, id ?? name].map(stemOf).includes(stemOf(key)))
  );
}

function readEmbedded(context: Context, element: XmlElement, embedded: XmlElement): Form | null {
  const read = readStorableForm(embedded.text);
  const warnings = read.ok ? read.value.warnings : [`Its embedded form is left out. ${read.error}`];
  for (const message of warnings) warn(context, element, message);
  return read.ok ? read.value.form : null;
}

function adviceFor(key: string): string {
  if (isMarkedAsExpression(key))
    return 'is computed, and Baton links forms at deployment. Name one form';
  if (/^(embedded|app|https?):|\.(html|jsf|xhtml)$/.test(key)) {
    return `is a page that Baton cannot show. Deploy a form-js form named ${stemOf(key)}.form with the model`;
  }
  return 'is missing. Deploy its file together with the model';
}

/** Finds a form by its id, else by the key's last segment. Without one, it warns. */
export function linkForm(
  context: Context,
  element: XmlElement,
  key: string,
  embedded: XmlElement[] = [],
): Form | null {
  const inModel = embedded.find((form) => attribute(form, 'id') === lastSegment(key));
  if (inModel) return readEmbedded(context, element, inModel);
  const file = findFile(context.sources.forms, key);
  if (file) context.linkedForms.add(file);
  else warn(context, element, `The form "${key}" ${adviceFor(key)}.`);
  return file?.form ?? null;
}
