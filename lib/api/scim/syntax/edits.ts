// Every way in which providers word a change, as one list of edits. scimmy's PatchOp can't apply
// them: it refuses attributes that it doesn't know, "False", and an address that isn't there yet.
import { attempt, mapKeys } from 'es-toolkit';
import type { Filter } from 'scim2-parse-filter';
import { z } from 'zod';
import { isJsonObject } from '@/engine/base/json';
import { msg } from '@/engine/base/message';
import { parse } from '@/lib/platform/requests/parse';
import { parseFilter } from './parse-filter';
import { Refusal } from './refusal';
import { findAttribute, findSchema, type ResourceType } from './resource-types';

export interface Edit {
  op: 'add' | 'replace' | 'remove';
  attribute: string;
  /** Picks among the attribute's values. It is in lower case. */
  filter?: Filter;
  part?: string;
  value?: unknown;
}

const PATH = /^([^[\]]+)(?:\[(.+)\](\.[^[\]]+)?)?$/s;
const READ_ONLY = ['id', 'meta', 'groups', 'schemas'];

export const withLowerKeys = (value: unknown): unknown =>
  isJsonObject(value) ? mapKeys(value, (_, key) => String(key).toLowerCase()) : value;

function editsOfObject(type: ResourceType, op: Edit['op'], object: unknown, prefix = ''): Edit[] {
  if (!isJsonObject(object))
    throw new Refusal('invalidValue', msg('Give an object of attributes as the value.'));
  return Object.entries(object)
    .flatMap(([key, value]) => editsAt(type, op, prefix + key, value))
    .filter(({ attribute }) => !READ_ONLY.includes(attribute));
}

function editsAt(type: ResourceType, asked: Edit['op'], path: string, value: unknown): Edit[] {
  const op = asked === 'replace' && (value === null || value === '') ? 'remove' : asked;
  const schema = findSchema(type, path);
  if (schema && op !== 'remove') return editsOfObject(type, op, value, `${schema.id}:`);
  if (schema) {
    return schema.attributes
      .filter(({ config }) => !config.shadow)
      .map(({ name }) => ({ op, attribute: name }));
  }

  const [, start, filter, end = ''] = PATH.exec(path) ?? [];
  if (!start) throw new Refusal('invalidPath', msg('"{path}" is not a path.', { path }));
  const [attribute, part] = findAttribute(type, start + end);
  if (!attribute) return [];
  // The parts that it leaves out stay as they are.
  if (attribute === 'name' && !part && op !== 'remove')
    return editsOfObject(type, op, value, 'name.');
  return [
    { op, attribute, part, value, ...(filter && { filter: parseFilter(filter.toLowerCase()) }) },
  ];
}

/** The body of a POST or a PUT. */
export const editsOfResource = (type: ResourceType, body: unknown): Edit[] =>
  editsOfObject(type, 'replace', body);

const operation = z.object({
  op: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['add', 'replace', 'remove'])),
  path: z.string().trim().max(5000).nullish(),
  value: z.unknown().optional(),
});
/** Microsoft's validator may send no operation. */
const patchBody = z.preprocess(
  withLowerKeys,
  z.object({ operations: z.array(z.preprocess(withLowerKeys, operation)).max(10_000) }),
);

export function editsOfPatch(type: ResourceType, body: unknown): Edit[] {
  return parse(patchBody, body).operations.flatMap(({ op, path, value }) => {
    if (op === 'remove' && !path) throw new Refusal('noTarget', msg('Give the path to remove.'));
    if (op !== 'remove' && value === undefined)
      throw new Refusal('invalidValue', msg('Give a value to add or to replace with.'));
    if (!path) return editsOfObject(type, op, value);
    const edits = editsAt(type, op, path, value);
    if (edits.some(({ attribute }) => READ_ONLY.includes(attribute)))
      throw new Refusal('mutability', msg('"{path}" can only be read.', { path }));
    return edits;
  });
}

/** What the body of a PUT or a PATCH says of one attribute, however faulty the rest of it is. */
export function editsOfAttribute(type: ResourceType, body: unknown, attribute: string): Edit[] {
  const { operations = { op: 'replace', value: body } } = Object(withLowerKeys(body));
  return [operations].flat().flatMap((given) => {
    const { data } = operation.safeParse(withLowerKeys(given));
    if (!data) return [];
    const values = data.path ? { [data.path]: data.value } : data.value;
    return Object.entries(isJsonObject(values) ? values : {})
      .flatMap(([path, value]) => attempt(() => editsAt(type, data.op, path, value))[1] ?? [])
      .filter((edit) => edit.attribute === attribute);
  });
}

/** A single value may come bare, as `{value}`, or in a list of one. */
export function bare(given: unknown): unknown {
  const one = withLowerKeys(Array.isArray(given) && given.length <= 1 ? given[0] : given);
  return isJsonObject(one) ? one.value : one;
}
