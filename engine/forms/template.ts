import { buildSimpleTree, parser, type SimpleNode } from '@bpmn-io/lezer-feelers';
import type { Environment } from '../base/environment';
import { isJsonObject, type Json, type JsonObject } from '../base/json';
import type { Meter } from '../expressions/feel/core/meter';
import { evaluateFeel } from '../expressions/feel/feel';

/** As form-js shows an expression that fails. */
const FAILED = ' {{⚠}} ';
const STEPS_OF_AN_ITEM = 50;

/** A form-js template: one `=expression`, or text with `{{ }}`, `{{#if }}` and `{{#loop }}`. */
export const parseTemplate = (text: string): SimpleNode =>
  buildSimpleTree(parser.parse(text), text);

export const isTemplate = (text: unknown): text is string =>
  typeof text === 'string' &&
  (text.startsWith('=') || (text.includes('{{') && text.includes('}}')));

/** A loop's body sees its item's members, `this` and `parent`. */
function scopeOf(item: Json, parent: JsonObject | null): JsonObject {
  const members = isJsonObject(item) ? item : {};
  return { this: item, parent, ...members, _this_: item, _parent_: parent };
}

/** `escape` gets the text of each value, and never the author's own. */
export function fillTemplate(
  template: string,
  variables: JsonObject,
  environment: Environment,
  meter: Meter,
  escape: (value: string) => string = String,
): string {
  function fill({ name, content = '', children }: SimpleNode, scope: JsonObject): string {
    meter.spend(1 + content.length / 8);
    if (name === 'SimpleTextBlock') return content;
    if (name === 'Feel' || name === 'FeelBlock') {
      const text = evaluateFeel(`string(${content}\n)`, scope, environment, meter);
      return text.ok ? escape(String(text.value ?? '')) : FAILED;
    }
    if (!name.endsWith('Spanner')) return children.map((child) => fill(child, scope)).join('');

    const [head, ...body] = children;
    const value = evaluateFeel(head?.content ?? '', scope, environment, meter);
    if (!value.ok) return FAILED;
    const isLoop = name === 'LoopSpanner';
    if (!isLoop && !value.value) return '';
    const items = isLoop ? [value.value ?? []].flat() : [];
    meter.spend(items.length * STEPS_OF_AN_ITEM);
    const scopes = isLoop ? items.map((item) => scopeOf(item, scope)) : [scope];
    const text = scopes.flatMap((inner) => body.map((child) => fill(child, inner))).join('');
    // The closing tag takes the line break that follows it.
    return body.at(-1)?.name.endsWith('Nl') && !text.endsWith('\n') ? `${text}\n` : text;
  }

  try {
    return fill(parseTemplate(template), scopeOf(variables, null));
  } catch {
    return FAILED;
  }
}
