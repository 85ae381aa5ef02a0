import type { z } from 'zod';
import type { Actor } from '@/engine/base/actor';
import { authenticate, authenticateToEnrol } from '@/lib/people/sign-in/authenticate';
import { isClosed } from '@/lib/platform/db/database';
import { isUnavailable } from '@/lib/platform/db/sql-state';
import { inLanguageOf } from '@/lib/platform/language/say';
import { logger } from '@/lib/platform/logging/logger';
import { actingAs } from '@/lib/platform/audit/acting-token';
import { can } from '@/engine/base/scope';
import { msg } from '@/engine/base/message';
import { denial } from '@/lib/people/access/require-permission';
import type { Contract } from './contract';
import { answerAfterwards, answerOnce, type Answer } from './idempotency';
import type { Input, Operation } from './operation';
import { isProblem, Problem } from '@/lib/platform/requests/problem';
import { problemResponse } from '@/lib/platform/requests/problem-response';
import { countRequest } from './rate-limit';
import { readInput } from './read-input';

export interface RouteHandler<Terms extends Contract = Contract> {
  (request: Request, context: { params: Promise<unknown> }): Promise<Response>;
  operation: Operation;
  /** A type only, for callers. */
  contract?: Terms;
}

type Nothing = Record<never, never>;

interface Uploads {
  'multipart/form-data': FormData;
  'text/csv': Blob;
}

const ANONYMOUS: Actor = {
  id: '',
  kind: 'service',
  name: 'Anonymous',
  access: 'worker',
  active: false,
  groups: [],
  queues: [],
};

export async function admit(
  request: Request,
  needed: Operation['permission'],
  identify: (request: Request) => Promise<Actor>,
): Promise<Actor> {
  if (needed === 'public') return ANONYMOUS;
  const actor = await identify(request);
  countRequest(actor.id);
  const anyOf = typeof needed === 'string' ? ([needed] as const) : needed;
  if (anyOf.some((permission) => can(actor, permission))) return actor;
  throw denial(actor, anyOf[0]);
}

export function toAnswer(result: unknown, status = 200): Answer {
  return result == null ? { status: 204, body: null } : { status, body: JSON.stringify(result) };
}

export function toResponse({ status, body }: Answer): Response {
  const headers = { 'content-type': 'application/json', 'cache-control': 'no-store' };
  // Clients parse whatever is called JSON, even nothing.
  if (body === null)
    return new Response(null, { status, headers: { 'cache-control': 'no-store' } });
  // With its length given, an answer needs no closing chunk, which is a write of its own.
  const length = String(Buffer.byteLength(body));
  return new Response(body, { status, headers: { ...headers, 'content-length': length } });
}

export function toProblem(error: unknown): Problem {
  if (isProblem(error)) return error;
  // Stopping doesn't wait for a request whose caller has left, and that is no failure.
  const isCutOff = isClosed();
  if (!isCutOff) logger.error({ err: error }, 'A request failed');
  if (isCutOff || isUnavailable(error)) {
    return new Problem('unavailable', msg('The database is not available. Try again shortly.'));
  }
  return new Problem(
    'internal',
    msg('Something went wrong in Baton. Try again; the log has the cause.'),
  );
}

/** Makes a Next route handler that authenticates, checks access, validates and answers. */
export function route<
  Params,
  Query = Nothing,
  Body = unknown,
  Result = never,
  Sent = Nothing,
  Upload extends keyof Uploads = never,
  Empty extends boolean = false,
  Media extends string = never,
>(
  operation: Operation<Params, Query, Body, Result> & {
    body?: z.ZodType<unknown, Sent>;
    upload?: { type: Upload };
    mayBeEmpty?: Empty;
    produces?: Media;
  },
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a handler may give nothing
  handle: (input: Input<Params, Query, Body>) => Promise<NoInfer<Result> | Response | null | void>,
): RouteHandler<{
  query: Query;
  body: [Upload] extends [never] ? Sent : Uploads[Upload];
  answer: [Result] extends [never]
    ? [Media] extends [never]
      ? null
      : string
    : Result | (Empty extends true ? null : never);
}> {
  async function serve(actor: Actor, request: Request, params: unknown): Promise<Response> {
    const input = await readInput(operation, actor, request, params);
    await operation.wait?.(input);

    const key = request.method === 'POST' && actor.id && request.headers.get('idempotency-key');
    if (key) {
      const run = async (): Promise<Answer> => toAnswer(await handle(input), operation.status);
      const once = operation.commitsInSteps ? answerAfterwards : answerOnce;
      return toResponse(await once(key, input, operation.secrets ?? [], run));
    }
    const result = await handle(input);
    return result instanceof Response ? result : toResponse(toAnswer(result, operation.status));
  }

  async function handler(
    request: Request,
    context: { params: Promise<unknown> },
  ): Promise<Response> {
    try {
      const identify = operation.enrols ? authenticateToEnrol : authenticate;
      const actor = await admit(request, operation.permission, identify);
      const params = await context.params;
      return await actingAs(actor, () => serve(actor, request, params));
    } catch (error) {
      return problemResponse(toProblem(error));
    }
  }
  return Object.assign(
    (request: Request, context: { params: Promise<unknown> }) =>
      inLanguageOf(request, () => handler(request, context)),
    { operation: operation as Operation },
  );
}
