import { expect } from 'vitest';
import { checkAnswer } from './check-answer';
import { matchRoute } from './routes';

export interface Answer {
  status: number;
  body: any;
  text: string;
  headers: Headers;
}

export type Client = ReturnType<typeof client>;

async function findHandler(method: string, path: string) {
  const { load, params } = matchRoute(path.split('?')[0]);
  return { handler: (await load())[method], params };
}

/**
 * Calls the real route handlers in process, and holds each answer to the OpenAPI document.
 * Strings, bytes and FormData are sent as they are.
 */
export function client(id: string, token: string | null) {
  async function send(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = {},
  ) {
    const isRaw =
      typeof body === 'string' || body instanceof FormData || body instanceof Uint8Array;
    const request = new Request(`http://127.0.0.1:3000/api/v1${path}`, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: isRaw ? (body as BodyInit) : JSON.stringify(body),
    });
    const { handler, params } = await findHandler(method, path);
    return handler(request, { params: Promise.resolve(params) });
  }

  async function call(...request: Parameters<typeof send>): Promise<Answer> {
    const response = await send(...request);
    const text = await response.text();
    const isJson = text && response.headers.get('content-type')?.includes('json');
    const body = isJson ? JSON.parse(text) : null;
    const [method, path] = request;
    checkAnswer(
      (await findHandler(method, path)).handler,
      `${method} ${path}`,
      response.status,
      body,
    );
    return { status: response.status, body, text, headers: response.headers };
  }

  return {
    id,
    token,
    send,
    call,
    get: (path: string) => call('GET', path),
    post: (path: string, body?: unknown, headers?: Record<string, string>) =>
      call('POST', path, body, headers),
    put: (path: string, body?: unknown) => call('PUT', path, body),
    patch: (path: string, body?: unknown) => call('PATCH', path, body),
    delete: (path: string) => call('DELETE', path),
    /** A task command, such as `ann.command(task, 'claim')`. */
    command: (task: { id: string }, name: string, body?: unknown) =>
      call('POST', `/tasks/${task.id}/${name}`, body),
  };
}

export const nobody = client('', null);

/** The body of an answer that must be a success. */
export async function ok(pending: Promise<Answer>) {
  const answer = await pending;
  expect(answer.status, answer.text).toBeLessThan(300);
  return answer.body;
}

/** The problem in an answer that must have this code. */
export async function refused(pending: Promise<Answer>, code: string) {
  const answer = await pending;
  expect(answer.body?.code, answer.text).toBe(code);
  return answer.body;
}

/** Every item of a list, following its cursors. */
export async function listAll(who: Client, path: string) {
  const items: any[] = [];
  let cursor = '';
  do {
    const page = await ok(who.get(`${path}${path.includes('?') ? '&' : '?'}cursor=${cursor}`));
    items.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return items;
}
