import type { Form } from '../forms/form';
import { refuse, warn, type Context } from './context';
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

/** The files that fit the key best. */
function findFiles(forms: FormFile[], key: string): FormFile[] {
  const segment = lastSegment(key);
  const fits = [
    forms.filter(({ id }) => id === key),
    forms.filter(
      ({ name }) => key === name || key.endsWith(`:${name}`) || key.endsWith(`/${name}`),
    ),
    forms.filter(({ id, name }) => id === segment || lastSegment(name) === segment),
    forms.filter(({ id, name }) => [name, id ?? name].map(stemOf).includes(stemOf(key))),
  ];
  return fits.find((files) => files.length > 0) ?? [];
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
  const [file, twin] = findFiles(context.sources.forms, key);
  if (file && twin) {
    refuse(
      context,
      element,
      `The form "${key}" could be ${file.name} or ${twin.name}. Give each form its own id and name.`,
    );
  }
  if (file) context.linkedForms.add(file);
  else warn(context, element, `The form "${key}" ${adviceFor(key)}.`);
  return file?.form ?? null;
}
