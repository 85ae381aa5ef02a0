import type { Actor } from '@/engine/actor';
import type { Input, Operation } from './operation';
import { parse } from './parse';
import { MAX_JSON_BYTES, parseFiles, parseJson, readBytes } from './read-body';

const NO_BYTES = Buffer.alloc(0);

/** A blank parameter, as a form sends for an empty field, counts as left out. */
function queryOf(request: Request): Record<string, string> {
  return Object.fromEntries([...new URL(request.url).searchParams].filter(([, value]) => value));
}

export async function readInput<Params, Query, Body>(
  operation: Operation<Params, Query, Body>,
  actor: Actor,
  request: Request,
  pathParams: unknown,
): Promise<Input<Params, Query, Body>> {
  const { upload } = operation;
  const params = (operation.params && parse(operation.params, pathParams)) as Params;
  const query = (operation.query && parse(operation.query, queryOf(request))) as Query;
  const takesBody = operation.body ?? upload;
  const bytes = takesBody ? await readBytes(request, upload?.maxBytes ?? MAX_JSON_BYTES) : NO_BYTES;
  const body = (operation.body && parse(operation.body, parseJson(bytes))) as Body;
  const files =
    upload?.type === 'multipart/form-data' ? await parseFiles(bytes, request.headers) : [];
  return { actor, params, query, body, bytes, files, request };
}
