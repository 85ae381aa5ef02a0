import { uniq } from 'es-toolkit';
import type { Expression } from '../expressions/core/expression';
import { testedVariables } from '../expressions/tested-variables';
import type { Json } from '../base/json';
import { choiceField, yesOrNo } from './choice-form';
import { type Component, isUsablePath, schemaOf } from './component';
import type { DeclaredOutput, FormSchema } from './form';
import { humanise } from './humanise';

interface Wanted extends DeclaredOutput {
  literals: Json[];
}

/** Infers a form from a task's declared outputs and the conditions that follow it. */
export function suggestForm(task: {
  declared: DeclaredOutput[];
  conditions: Expression[];
}): FormSchema | null {
  const wanted = new Map<string, Wanted>(
    task.declared.map((output) => [output.name, { ...output, literals: [] }]),
  );
  for (const { name, kind, literals } of task.conditions.flatMap(testedVariables)) {
    // A task that declares outputs refuses any others.
    if (task.declared.length > 0 && !wanted.has(name)) continue;
    const known = wanted.get(name) ?? { name, type: 'any', literals: [] };
    wanted.set(name, {
      name,
      type: known.type === 'any' && kind !== 'unknown' ? kind : known.type,
      literals: [...known.literals, ...literals],
    });
  }
  const fields = [...wanted.values()].filter(({ name }) => canBeKey(name)).map(suggestField);
  return fields.length > 0 ? schemaOf('suggested', fields) : null;
}

/** form-js would read a dot as a path into another variable. */
const canBeKey = (name: string): boolean =>
  name !== 'RUNTIME' && !name.includes('.') && isUsablePath([name]);

function suggestField({ name, type, literals }: Wanted): Component {
  const label = humanise(name);
  const isApproval = /\bapprov(ed?|al)$/i.test(label) && !/^(needs?|requires?|not)\b/i.test(label);
  const truths = isApproval ? yesOrNo('Approve', 'Reject') : yesOrNo();
  const texts = uniq(literals.filter((value) => typeof value === 'string' && value !== ''));

  if (type === 'number') return { type: 'number', key: name, label };
  if (type === 'integer') return { type: 'number', key: name, label, decimalDigits: 0 };
  if (type === 'boolean' || (type === 'any' && isApproval && texts.length === 0)) {
    return choiceField(name, label, truths);
  }
  if (texts.length === 0) return { type: 'textfield', key: name, label };
  const options = withOpposite(texts.map(String)).map((value) => ({
    value,
    label: truths.find((truth) => String(truth.value) === value)?.label ?? humanise(value),
  }));
  return choiceField(name, label, options);
}

const OPPOSITES = [
  ['true', 'false'],
  ['yes', 'no'],
  ['approve', 'reject'],
  ['approved', 'rejected'],
  ['accepted', 'declined'],
];

/** A gateway often tests one answer and leaves the other to its default flow. */
function withOpposite(values: string[]): string[] {
  const [only] = values;
  if (values.length > 1 || only === undefined) return values;
  const pair = OPPOSITES.find((words) => words.includes(only.toLowerCase()));
  if (!pair) return [only, only === 'other' ? 'something else' : 'other'];
  return pair.map((word) => (word === only.toLowerCase() ? only : word));
}
