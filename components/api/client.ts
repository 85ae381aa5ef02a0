import { ApiError, type ProblemBody } from './api-error';
import { setSessionEnded } from './session-state';

export type Query = Record<string, string | number | boolean | null | undefined>;

/** Leaves out what is absent or blank. Starts with `?` unless nothing is left. */
export function queryString(query: Query = {}): string {
  const entries = Object.entries(query).filter(([, value]) => value != null && value !== '');
  const text = new URLSearchParams(entries.map(([key, value]) => [key, String(value)])).toString();
  return text && `?${text}`;
}

export function apiUrl(path: string, query?: Query): string {
  return `/api/v1${path}${queryString(query)}`;
}

const UNREACHABLE: ProblemBody = {
  code: 'unreachable',
  detail: 'Baton can’t be reached. Check your connection and try again.',
};

function encode(body: unknown): RequestInit {
  if (body === undefined || body instanceof FormData || body instanceof Blob) return { body };
  return { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
}

async function readProblem(response: Response): Promise<ProblemBody> {
  if (response.headers.get('content-type')?.includes('problem+json')) return response.json();
  return {
    code: 'unexpected',
    detail: `The server answered ${response.status}. Try again in a moment.`,
  };
}

async function request<Answer>(url: string, init: RequestInit): Promise<Answer> {
  const response = await fetch(url, init).catch(() => {
    throw new ApiError(0, UNREACHABLE);
  });
  if (response.ok || response.status === 401) setSessionEnded(!response.ok);
  if (!response.ok) throw new ApiError(response.status, await readProblem(response));
  const isJson = response.headers.get('content-type')?.includes('json');
  return (
    response.status === 204 ? null : await (isJson ? response.json() : response.text())
  ) as Answer;
}

function sender(method: string) {
  return <Answer = unknown>(path: string, body?: unknown, init?: RequestInit): Promise<Answer> =>
    request(apiUrl(path), { method, ...encode(body), ...init });
}

/** Paths start after `/api/v1`. A body is JSON, FormData or a Blob; a 204 gives null. */
export const api = {
  get: <Answer>(path: string, query?: Query, signal?: AbortSignal): Promise<Answer> =>
    request(apiUrl(path, query), { signal }),
  post: sender('POST'),
  put: sender('PUT'),
  patch: sender('PATCH'),
  delete: sender('DELETE'),
};
