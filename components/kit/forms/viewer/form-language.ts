import { flattenObject } from 'es-toolkit';
import { evaluateFeel } from '@/engine/expressions/feel/feel';
import { Meter } from '@/engine/expressions/feel/core/meter';
import { isFeel } from '@/engine/forms/component';
import { conditionHolds } from '@/engine/forms/condition';
import { fillTemplate, isTemplate } from '@/engine/forms/template';
import type { Json, JsonObject } from '@/engine/base/json';
import type { Result } from '@/engine/base/result';
import type { ViewerContext } from './viewer-types';

// form-js's services for expressions and templates, run by the evaluator that the server uses.

let meter: Meter | null = null;

/** All that is evaluated before the browser next gets a turn shares one budget. */
function currentMeter(): Meter {
  if (!meter) setTimeout(() => (meter = null));
  return (meter ??= new Meter());
}

const orNull = (result: Result<Json>): Json => (result.ok ? result.value : null);

export function expressionLanguage({ environment }: ViewerContext): object {
  return {
    isExpression: isFeel,
    evaluate: (text: unknown, data: JsonObject = {}) =>
      isFeel(text)
        ? orNull(evaluateFeel(text.slice(1), data, environment(), currentMeter()))
        : null,
    evaluateUnaryTest: (text: unknown, data: JsonObject = {}) =>
      isFeel(text) ? conditionHolds(text.slice(1), data, environment(), currentMeter()) : null,
  };
}

/** form-js evaluates any label, even an option that came from data. Only the form's own text is code. */
export function templating(
  { environment, props }: ViewerContext,
  eventBus: { on: (event: string, handler: () => void) => void },
): object {
  let authored = new Set<unknown>();
  eventBus.on('form.clear', () => {
    authored = new Set(Object.values(flattenObject(props().schema)));
  });
  return {
    isTemplate: (text: unknown) => authored.has(text) && isTemplate(text),
    evaluate: (
      text: string,
      data: JsonObject,
      options?: { sanitizer?: (value: string) => string },
    ) => fillTemplate(text, data, environment(), currentMeter(), options?.sanitizer),
  };
}
