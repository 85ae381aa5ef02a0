import { literal } from '../../expressions/core/expression';
import type { Form } from '../../forms/form';
import { refuse, warn, type Context } from './context';
import { readBinding } from './binding';
import { readStorableForm } from '../files/read-storable-form';
import { attribute, type XmlElement } from '../../base/xml/xml-element';
import { bestFits, lastSegment, stemOf } from '../match-forms';
import { isMarkedAsExpression, readExpression } from './read-expression';

function readEmbedded(context: Context, element: XmlElement, embedded: XmlElement): Form | null {
  const read = readStorableForm(embedded.text);
  const warnings = read.ok ? read.value.warnings : [`Its embedded form is left out. ${read.error}`];
  for (const message of warnings) warn(context, element, message);
  return read.ok ? read.value.form : null;
}

function adviceFor(key: string): string {
  if (/^(embedded|app|https?):|\.(html|jsf|xhtml)$/.test(key)) {
    return `is a page that Baton cannot show. Deploy a form-js form named ${stemOf(key)}.form`;
  }
  return 'is missing. Deploy its file';
}

/** Notes which form an element asks for, and gives the one that it would get now, or warns. */
export function linkForm(
  context: Context,
  element: XmlElement,
  key: string,
  embedded: XmlElement[] = [],
): Form | null {
  const inModel = embedded.find((form) => attribute(form, 'id') === lastSegment(key));
  if (inModel) return readEmbedded(context, element, inModel);
  const { processId } = context;
  const elementId = attribute(element, 'id') ?? '';
  const binding = readBinding(context, element);
  if (isMarkedAsExpression(key)) {
    context.formLinks.set(elementId, { key: readExpression(context, element, key), binding });
    for (const file of context.sources.forms) file.uses.push({ processId, key: '' });
    const lack =
      element.name === 'startEvent'
        ? 'before a start there are no variables. Name one form'
        : 'counts only if it names a deployed form when the task is created';
    warn(context, element, `The form "${key}" is computed, and ${lack}.`);
    return null;
  }
  context.formLinks.set(elementId, { key: literal(key), binding });
  const which = 'tag' in binding ? binding.tag : 'version' in binding ? binding.version : null;
  if (element.name === 'startEvent' && which && which.language !== 'literal') {
    const message = `The version of the form "${key}" is computed, and before a start there are no variables. It keeps today's version. Name one.`;
    warn(context, element, message);
  }
  const [file, twin] = bestFits(context.sources.forms, key);
  if (file && twin) {
    refuse(
      context,
      element,
      `The form "${key}" could be ${file.name} or ${twin.name}. Give each form its own id and name.`,
    );
  }
  file?.uses.push({ processId, key });
  const form = file?.form ?? context.earlier.forms.get(processId)?.get(elementId) ?? null;
  if (!form) warn(context, element, `The form "${key}" ${adviceFor(key)}.`);
  return form;
}
