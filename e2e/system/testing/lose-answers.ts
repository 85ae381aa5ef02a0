import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

/** The address of a proxy that hangs up on each command's first try, once the server has answered. */
export async function loseAnswers(server: { url: string }) {
  const tried = new Set<unknown>();
  const proxy = http.createServer((request, response) => {
    const { method, headers } = request;
    const onward = http.request(server.url + request.url, { method, headers }, (answer) => {
      const key = headers['idempotency-key'];
      if (!key || tried.has(key))
        return answer.pipe(response.writeHead(answer.statusCode!, answer.headers));
      tried.add(key);
      answer.resume();
      response.destroy();
    });
    request.pipe(onward).on('error', () => response.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}
