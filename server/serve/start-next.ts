import type { RequestListener, Server } from 'node:http';
import { packagePath } from '@/lib/platform/basics/package-path';
import { settings } from '@/lib/platform/settings/settings';

export async function startNext(httpServer: Server, dev: boolean): Promise<RequestListener> {
  // Loaded only now, because React chooses its build by NODE_ENV as it loads.
  const { default: next } = await import('next');
  const { HOST: hostname, PORT: port } = settings();
  const app = next({ dev, dir: packagePath(), hostname, port, httpServer });
  await app.prepare();
  return app.getRequestHandler();
}
