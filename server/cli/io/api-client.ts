import type { AnswerOf, Method, Routed, Sent } from '@/lib/api/route/contract';
import { isOperatorError, OperatorError } from '@/lib/platform/basics/operator-error';
import { localAddress, settings } from '@/lib/platform/settings/settings';

export interface ProblemBody {
  status: number;
  code: string;
  detail: string;
  errors?: { message: string; path?: string; file?: string; elementId?: string | null }[];
}

/** The server understood the request and said no. */
export class Refusal extends OperatorError {
  constructor(readonly problem: ProblemBody) {
    super(problem.detail);
  }
}

type Send = <Body>(
  method: string,
  path: string,
  body?: unknown,
  headers?: Record<string, string>,
) => Promise<Body>;

/** Calls /api/v1 with a bearer token. Answers with the body, or null when there is none. */
export function apiClient(url: string, token: string): Send {
  return async (method, path, body, headers = {}) => {
    const isForm = body instanceof FormData;
    try {
      const response = await fetch(new URL(`/api/v1${path}`, url), {
        method,
        headers: {
          authorization: `Bearer ${token}`,
          ...(!isForm && { 'content-type': 'application/json' }),
          ...headers,
        },
        body: isForm ? body : JSON.stringify(body),
      });
      if (response.status === 204) return null;
      if (!response.headers.get('content-type')?.includes('json'))
        throw new Error(`HTTP ${response.status}`);
      const answer = await response.json();
      if (response.status === 401)
        answer.detail = `${url} does not accept this token. Make a new one on your account page.`;
      if (!response.ok) throw new Refusal({ detail: `HTTP ${response.status}`, ...answer });
      return answer;
    } catch (error) {
      if (isOperatorError(error)) throw error;
      const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
      throw new OperatorError(
        `Baton does not answer at ${url} (${cause?.code ?? cause?.message ?? message}). Check that it is running, or give --url.`,
      );
    }
  };
}

export interface ServerOptions {
  url?: string;
  token?: string;
}

export type Api = <M extends Method, Path extends string, Given>(
  method: M,
  path: Routed<M, Path>,
  ...sent: Sent<M, Path, Given>
) => Promise<AnswerOf<M, Path>>;

export function connect({ url, token }: ServerOptions): Api {
  if (!token?.trim()) {
    throw new OperatorError(
      'Set BATON_TOKEN to an API token. You can make one on your account page.',
    );
  }
  const address = url?.trim() || localAddress(settings());
  if (!/^https?:\/\//i.test(address))
    throw new OperatorError(`The address ${address} must start with http:// or https://.`);
  const send = apiClient(address, token.trim());
  return (method, path, ...[body, { query = {} } = {}]) =>
    send(method, `${path}?${new URLSearchParams(query as Record<string, string>)}`, body);
}
