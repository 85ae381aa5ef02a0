import { isUndefined, omitBy } from 'es-toolkit';
import { failure, type Result, success } from '../result';
import {
  boundFields,
  type Component,
  isContainer,
  isInput,
  isList,
  isUsablePath,
  ownPath,
} from './component';
import type { CompiledForm, FormSchema } from './form';
import { formReads } from './form-reads';
import { isPattern } from './inline-component';
import { overlaps, valueAt } from './paths';

const DISPLAY_TYPES = 'text html image table spacer separator button'.split(' ');

interface Findings {
  ids: Set<string>;
  errors: string[];
  warnings: string[];
}

/** Checks a form-js schema for all that would stop the viewer, and gives every component an id. */
export function compileFormJs(file: {
  id?: string;
  components: Component[];
}): Result<CompiledForm> {
  const id = file.id || 'form';
  const findings: Findings = { ids: new Set([id]), errors: [], warnings: [] };
  const components = tidy(file.components, findings);
  checkPaths(components, findings);
  if (findings.errors.length > 0) return failure(findings.errors.join(' '));

  for (const { component, path } of boundFields(components)) {
    if (path[0] === 'RUNTIME') component.disabled = true;
  }
  const { reads, warnings } = formReads(components);
  const schema = { ...file, id, type: 'default', components } as FormSchema;
  return success({
    form: { schema, reads, defaults: {} },
    warnings: [...findings.warnings, ...warnings],
  });
}

const nameOf = ({ type, key, label, id }: Component): string =>
  `The ${type} "${key || label || id}"`;

function tidy(components: Component[], findings: Findings): Component[] {
  return components.flatMap((source) => {
    const component = omitBy(
      { ...source, id: claimId(source.id, findings.ids) },
      isUndefined,
    ) as Component;
    const name = nameOf(component);
    if (!isInput(component) && !isContainer(component) && !DISPLAY_TYPES.includes(source.type)) {
      findings.warnings.push(`${name} is left out: Baton cannot show that type of component.`);
      return [];
    }
    if ((isInput(component) || isList(component)) && ownPath(component).length === 0) {
      findings.errors.push(
        `${name} needs a ${isList(component) ? 'path' : 'key'} to store its value under.`,
      );
    } else if (!isUsablePath(ownPath(component))) {
      findings.errors.push(
        `${name} needs another key: it has a stray dot, or a name that JavaScript reserves.`,
      );
    }
    if (!isPattern(component.validate?.pattern ?? '')) {
      findings.errors.push(`${name} has a pattern that is not a regular expression.`);
    }
    if (component.type === 'image' && /^https?:/i.test(String(valueAt(component, ['source'])))) {
      findings.warnings.push(`${name} is not shown: embed it as a data: address.`);
    }
    if (isContainer(component)) component.components = tidy(source.components ?? [], findings);
    else delete component.components;
    return [component];
  });
}

function claimId(wanted: string | undefined, taken: Set<string>): string {
  let id = wanted;
  for (let count = taken.size; !id || taken.has(id); count++) id = `Field_${count}`;
  taken.add(id);
  return id;
}

function checkPaths(components: Component[], findings: Findings): void {
  const fields = boundFields(components).filter(({ component }) => ownPath(component).length > 0);
  for (const [index, { component, path }] of fields.entries()) {
    if (fields.slice(0, index).some((earlier) => overlaps(earlier.path, path))) {
      findings.errors.push(
        `Two fields store their values under "${path.join('.')}": change one key.`,
      );
    }
    checkPaths(component.components ?? [], findings);
  }
}
