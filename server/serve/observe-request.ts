import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { logger, requestIds } from '@/lib/platform/logging/logger';
import { metrics } from '@/lib/platform/metrics/metrics';

const PLAIN_ID = /^[\w.-]{8,64}$/;
const ROUTINE = /^\/(_next\/|api\/(health|metrics)|icon\.svg)/;
const NEXT_META = Symbol.for('NextInternalRequestMeta');

interface Routed extends IncomingMessage {
  [NEXT_META]?: { match?: { definition: { pathname: string } } };
}

/** Gives the request an id, serves it, then logs and counts it. */
export function observeRequest(request: Routed, response: ServerResponse, serve: () => void): void {
  const given = String(request.headers['x-request-id'] ?? '');
  const requestId = PLAIN_ID.test(given) ? given : randomUUID();
  // The query is left out: it holds search text and one-time links.
  const [path = ''] = (request.url ?? '').split('?', 1);
  const startedAt = performance.now();
  response.setHeader('x-request-id', requestId);
  response.once('close', () => {
    const ms = performance.now() - startedAt;
    const { method } = request;
    // 499 is what proxies log when the caller left before the answer.
    const status = response.headersSent ? response.statusCode : 499;
    // The pattern, since a label for each task id would have no bound.
    const route = request[NEXT_META]?.match?.definition.pathname ?? 'other';
    metrics.requestSeconds.observe({ method, route, status }, ms / 1000);
    logger[ROUTINE.test(path) ? 'debug' : 'info'](
      { requestId, method, path, status, ms: Math.round(ms) },
      'request',
    );
  });
  requestIds.run(requestId, serve);
}
