import { once } from 'node:events';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import { noop } from 'es-toolkit';
import { observeRequest } from './observe-request';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { secureRequest } from './secure-request';
import { settings } from '@/lib/platform/settings/settings';

/** Longer than the usual proxy keeps an idle connection, so that it never reuses a closed one. */
const KEEP_ALIVE_MS = 75_000;
const DRAIN_MS = 15_000;

export interface HttpServer {
  listener: Server;
  listen(): Promise<void>;
  /** Until this is called, every request is answered 503. */
  serveWith(handler: RequestListener): void;
  /** Takes no more connections, and resolves when the requests under way are answered. */
  drain(): Promise<void>;
}

export function createHttpServer(): HttpServer {
  let handle: RequestListener = (_, response) =>
    response
      .writeHead(503, { 'retry-after': '1', 'content-type': 'text/plain' })
      .end('Baton is starting.\n');
  const underWay = new Set<ServerResponse>();

  const listener = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    underWay.add(response);
    response.once('close', () => underWay.delete(response));
    if (!listener.listening) response.shouldKeepAlive = false;
    // Next calls this just before the body's first write, which would then be a second packet.
    response.flushHeaders = noop;
    secureRequest(request, response);
    observeRequest(request, response, () => handle(request, response));
  });

  async function drain(): Promise<void> {
    const closed = once(listener.close(), 'close');
    const sweep = setInterval(() => {
      // An event stream has no end to wait for, and browsers reconnect.
      for (const response of underWay) if (isEventStream(response)) response.destroy();
      if (underWay.size === 0) listener.closeAllConnections();
    }, 50);
    const deadline = setTimeout(() => listener.closeAllConnections(), DRAIN_MS);
    await closed;
    clearInterval(sweep);
    clearTimeout(deadline);
  }

  return {
    listener,
    drain,
    listen: () => listen(listener),
    serveWith: (handler) => void (handle = handler),
  };
}

function isEventStream(response: ServerResponse): boolean {
  return String(response.getHeader('content-type')).startsWith('text/event-stream');
}

async function listen(listener: Server): Promise<void> {
  const { HOST, PORT } = settings();
  try {
    await once(listener.listen({ host: HOST, port: PORT, backlog: 4096 }), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new OperatorError(
      code === 'EADDRINUSE'
        ? `Port ${PORT} is already in use on ${HOST}. Stop what is using it, or set another PORT.`
        : `Cannot listen on ${HOST}, port ${PORT} (${code}). Check HOST and PORT.`,
    );
  }
}
