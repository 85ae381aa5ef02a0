import { z } from 'zod';
import { isNumeric } from './shown-value';

const limit = z.union([z.number(), z.string()]).optional();
const switchOrFeel = z.union([z.boolean(), z.string()]).optional();
const text = z.string().optional();

/** The properties that would break form-js or Baton if they had another type. Others pass. */
const component = z.looseObject({
  type: z.string(),
  id: text,
  key: text,
  label: text,
  description: text,
  text,
  content: text,
  disabled: z.boolean().optional(),
  readonly: switchOrFeel,
  multiple: switchOrFeel,
  conditional: z.looseObject({ hide: text }).optional(),
  validate: z
    .looseObject({ min: limit, max: limit, minLength: limit, maxLength: limit, pattern: text })
    .optional(),
  values: z.array(z.unknown()).optional(),
  valuesKey: text,
  valuesExpression: text,
  decimalDigits: z.coerce.number().int().optional(),
  increment: limit.refine((step) => !step || isNumeric(step), 'expected a number'),
  defaultRepetitions: z.number().int().min(0).max(100).optional(),
  // The first editors saved a component's place in the schema here.
  path: text.catch(undefined),
  get components() {
    return z.array(component).optional();
  },
});

export const formJsFile = z.looseObject({ id: text, components: z.array(component) });
