import { clamp } from 'es-toolkit';
import { z } from 'zod';
import type { Actor } from '@/engine/base/actor';
import { changeDirectory } from '@/lib/people/store/change-directory';
import { transaction } from '@/lib/platform/db/transaction';
import { jsonObject } from '@/lib/platform/requests/fields';
import { isProblem } from '@/lib/platform/requests/problem';
import { endpoint, type Endpoint } from '../protocol/endpoint';
import {
  answer,
  listOf,
  MAX_RESULTS,
  readRow,
  selector,
  toResource,
  urlOf,
  type Selection,
} from './answers';
import { countRows, findRows, type Table } from './store/resources';
import { editsOfPatch, editsOfResource, type Edit } from './syntax/edits';
import { parseFilter } from './syntax/parse-filter';

/** Each change runs under the directory's lock, on the row as it is then. */
export interface Resource<Row> {
  table: Table<Row>;
  describe: (row: Row) => Record<string, unknown> & { id: string };
  /** Gives the id. */
  create: (actor: Actor, edits: Edit[]) => Promise<string>;
  replace: (actor: Actor, row: Row, edits: Edit[]) => Promise<void>;
  patch: (actor: Actor, row: Row, edits: Edit[]) => Promise<void>;
  /** After a PUT or a PATCH was refused: does what must be done anyway, and says if there was any. */
  salvage?: (actor: Actor, row: Row, body: unknown) => Promise<boolean>;
  remove: (actor: Actor, row: Row) => Promise<void>;
  /** Once a change is committed. */
  follow?: (id: string) => Promise<unknown>;
}

const names = z
  .union([z.string(), z.array(z.string())])
  .transform((given) => [given].flat().flatMap((text) => text.split(',').map((one) => one.trim())))
  .pipe(z.array(z.string().max(500)).max(200))
  .transform((list) => (list.length > 0 ? list : undefined))
  .optional();
const selection = z.object({ attributes: names, excludedAttributes: names });
const search = selection.extend({
  filter: z.string().optional(),
  startIndex: z.coerce.number().int().default(1),
  count: z.coerce.number().int().default(100),
});

export function resourceEndpoints<Row extends { id: string }>(resource: Resource<Row>): Endpoint[] {
  const { table, describe } = resource;
  const { type, related } = table;
  const path = `${type.name}s`;

  async function list(asked: z.infer<typeof search>): Promise<Response> {
    const wanted = selector(type, asked);
    const filter = asked.filter ? parseFilter(asked.filter) : undefined;
    const start = Math.max(asked.startIndex, 1);
    const rows = await findRows(table, {
      filter,
      offset: start - 1,
      limit: clamp(asked.count, 0, MAX_RESULTS),
      withRelated: Boolean(wanted(related.attribute)),
    });
    const page = rows.map((row) => toResource(type, describe(row), wanted));
    return listOf(page, await countRows(table, filter), start);
  }

  async function show(id: string, asked: Selection, status = 200): Promise<Response> {
    const wanted = selector(type, asked);
    const row = await readRow(table, id, Boolean(wanted(related.attribute)));
    return answer(toResource(type, describe(row), wanted), status, urlOf(path, row.id));
  }

  async function change(id: string, work: (row: Row) => Promise<void>): Promise<void> {
    const changed = await changeDirectory(async () => {
      const row = await readRow(table, id);
      await work(row);
      return row.id;
    });
    await resource.follow?.(changed);
  }

  function edit(how: 'replace' | 'patch', actor: Actor, id: string, body: unknown): Promise<void> {
    const read = how === 'patch' ? editsOfPatch : editsOfResource;
    return change(id, (row) =>
      transaction(async () => resource[how](actor, row, read(type, body))).catch(async (error) => {
        if (!isProblem(error) || !(await resource.salvage?.(actor, row, body))) throw error;
      }),
    );
  }

  const permission = 'directory.provision';
  const one = { permission, params: z.object({ id: z.string() }), query: selection } as const;
  const body = jsonObject;
  return [
    endpoint(`GET /${path}`, { permission, query: search }, ({ query }) => list(query)),
    endpoint(`POST /${path}/.search`, { permission, body: search }, (call) => list(call.body)),
    endpoint(`GET /${path}/{id}`, one, ({ params, query }) => show(params.id, query)),
    endpoint(`POST /${path}`, { permission, query: selection, body }, async (call) => {
      const edits = editsOfResource(type, call.body);
      return show(await changeDirectory(() => resource.create(call.actor, edits)), call.query, 201);
    }),
    endpoint(`PUT /${path}/{id}`, { ...one, body }, async ({ actor, params, query, ...call }) => {
      await edit('replace', actor, params.id, call.body);
      return show(params.id, query);
    }),
    endpoint(`PATCH /${path}/{id}`, { ...one, body }, async ({ actor, params, query, ...call }) => {
      await edit('patch', actor, params.id, call.body);
      // Changing one member should not cost reading thousands.
      const isQuiet = type.name === 'Group' && !query.attributes && !query.excludedAttributes;
      return isQuiet ? undefined : show(params.id, query);
    }),
    endpoint(`DELETE /${path}/{id}`, one, ({ actor, params }) =>
      change(params.id, (row) => resource.remove(actor, row)),
    ),
  ];
}
