// Requests generated from each route's own schema, with hostile values mixed in.
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { webhookReceiver } from '@/lib/collaboration/distribution/testing/receivers';
import { describeApi } from '@/lib/api/openapi/describe-api';
import { upload } from '@/lib/testing/models';
import { oneOfEverything } from '@/lib/testing/one-of-everything';
import { allOperations } from '@/lib/testing/routes';

const REQUESTS_A_ROUTE = 30;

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
const HOSTILE_TEXT = [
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

function queriesFor({ parameters }, known) {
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

function bodiesFor({ requestBody }, known, sample) {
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

const receiver = await webhookReceiver();
afterAll(receiver.close);

test.each(await allOperations())(
  '$name never answers 500',
  async ({ name, method, path, handler }) => {
    const { owner, system, ids, fill, bodyFor } = await oneOfEverything(receiver.url);
    const { paths, components } = describeApi({ '/': { GET: handler } });
    const described = paths['/'].get;
    // No generated address is ever stored, and no long poll is ever waited for.
    const fixed = {
      target: fc.constant({ url: receiver.url }),
      waitMs: fc.constantFrom(0, -1, 1e99),
    };
    const known = { schemas: components.schemas, ids: Object.values(ids), fixed };
    const requests = fc.record({
      who:
        handler.operation.access === 'worker'
          ? fc.constantFrom(owner, system)
          : fc.constant(system),
      id: fc.oneof(
        { weight: 3, arbitrary: fc.constant(null) },
        { weight: 1, arbitrary: fc.constantFrom(...HOSTILE_TEXT.slice(1)) },
      ),
      query: queriesFor(described, known),
      body: bodiesFor(described, known, bodyFor(name)),
      key: fc.constantFrom('', '', '', 'again'),
    });

    for (const { who, id, query, body, key } of fc.sample(requests, {
      seed: 8,
      numRuns: REQUESTS_A_ROUTE,
    })) {
      const url = `${fill(path, (real) => id ?? real)}?${query}`;
      const response = await who.send(method, url, body, { 'idempotency-key': key });
      // An export can still fail after its status has been sent.
      await (name === 'GET /events' ? response.body?.cancel() : response.arrayBuffer());
      expect(response.status, `${url.slice(0, 300)} ${String(body).slice(0, 600)}`).toBeLessThan(
        500,
      );
    }
    expect({}).not.toHaveProperty('polluted');
  },
);
