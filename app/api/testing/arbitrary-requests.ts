// Requests generated from a route's own schema, with hostile values mixed in.
import fc from 'fast-check';
import { upload } from '@/lib/testing/models';

const cursorOf = (key: unknown) => Buffer.from(JSON.stringify(key)).toString('base64url');

const AWKWARD_TEXT = [
  '',
  ' ',
  '__proto__',
  'constructor',
  "'; --",
  '%_\\',
  'é😀\u202e',
  '${x}',
  '1',
  '0',
  'x'.repeat(255),
  '語'.repeat(500),
];
export const HOSTILE_TEXT = [
  ...AWKWARD_TEXT,
  'a\0b',
  '-1',
  '1e99',
  '9'.repeat(19),
  '9'.repeat(40),
  'NaN',
  'x'.repeat(20_000),
];
const MOMENTS = [
  '0001-01-01T00:00:00Z',
  '2030-01-01T00:00:00+14:00',
  '9999-12-31T23:59:59.999Z',
  '0000-01-01T00:00:00Z',
];
const CURSORS = [
  null,
  '\0',
  '\ud800',
  '9'.repeat(30),
  -1,
  1e99,
  [],
  ['', ''],
  ['x', '1'],
  ['x', 'y', 'z'],
  [MOMENTS[3], '1'],
  [true, '\ud800', ''],
  ['priority', 2 ** 53 - 1, 'infinity', '1'],
].map(cursorOf);
const OBJECTS = [
  {},
  { RUNTIME: 1 },
  { '': [null] },
  { 'a.b': 1e308, constructor: { prototype: 1 } },
  JSON.parse('{"__proto__":{"polluted":true}}'),
];

const hostile = fc.constantFrom(
  ...HOSTILE_TEXT,
  ...OBJECTS,
  '\ud800',
  null,
  true,
  -1,
  0.5,
  2 ** 31,
  2 ** 53,
  1e308,
  [],
  [[]],
  [null],
  { '\0': 1 },
);

/** Mostly what the schema asks for, so that requests get past validation and into the code. */
function valuesFor(schema, known): fc.Arbitrary<unknown> {
  const inner = (each) => valuesFor(each, known);
  const fitting = () => {
    if (schema.$ref) return inner(known.schemas[schema.$ref.split('/').at(-1)]);
    if ('const' in schema || schema.enum)
      return fc.constantFrom(...(schema.enum ?? [schema.const]));
    if (schema.anyOf ?? schema.oneOf) return fc.oneof(...(schema.anyOf ?? schema.oneOf).map(inner));
    if (schema.properties) {
      const fields = Object.entries(schema.properties).map(([name, field]) => [
        name,
        known.fixed[name] ?? inner(field),
      ]);
      return fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] });
    }
    if (schema.type === 'array') return fc.array(inner(schema.items), { maxLength: 3 });
    if (schema.format === 'date-time') return fc.constantFrom(...MOMENTS);
    if (schema.type === 'string') return fc.constantFrom(...AWKWARD_TEXT, ...known.ids);
    if (schema.type === 'integer')
      return fc.constantFrom(schema.minimum ?? -(2 ** 53) + 1, 1, schema.maximum ?? 2 ** 53 - 1);
    return schema.type === 'boolean'
      ? fc.boolean()
      : fc.constantFrom(...(schema.type === 'null' ? [null] : OBJECTS));
  };
  return fc.oneof({ weight: 9, arbitrary: fitting() }, { weight: 1, arbitrary: hostile });
}

export function queriesFor({ parameters }, known) {
  const pairs = parameters
    .filter((parameter) => parameter.in === 'query')
    .map(({ name, schema }) =>
      fc.tuple(
        fc.constant(name),
        name === 'cursor' ? fc.constantFrom(...CURSORS) : valuesFor(schema, known),
      ),
    );
  const some = pairs.length ? fc.array(fc.oneof(...pairs), { maxLength: 3 }) : fc.constant([]);
  return some.map(
    (list) =>
      new URLSearchParams(
        list.map(([name, value]) => [
          name,
          typeof value === 'string' ? value : JSON.stringify(value),
        ]),
      ),
  );
}

export function bodiesFor({ requestBody }, known, sample) {
  if (!requestBody) return fc.constant(undefined);
  const json = requestBody.content['application/json'];
  const junk = fc.uint8Array({ maxLength: 60 });
  const text = fc.constantFrom(...HOSTILE_TEXT);
  if (json) {
    const generated = valuesFor(json.schema, known).map((body) => JSON.stringify(body));
    return fc.oneof({ weight: 10, arbitrary: generated }, { weight: 1, arbitrary: junk });
  }
  if (requestBody.content['text/csv'])
    return fc.oneof(
      junk,
      fc.tuple(text, text).map(([id, name]) => `id,name\n${id},${name}`),
    );
  const file = fc.tuple(
    text,
    fc.constantFrom('', '.bpmn', '.form', '.dmn'),
    fc.oneof(
      junk,
      hostile.map((value) => JSON.stringify(value)),
    ),
  );
  return fc.oneof(
    junk,
    fc.constant(sample),
    file.map(([name, ending, content]) => upload({ [name + ending]: content })),
  );
}
