import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { HttpApi } from '@/scripts/testing/http-api';

/** Adds a webhook, and gathers what it is told as "type taskId". */
export async function receiveWebhooks(admin: HttpApi) {
  const received = new Set<string>();
  const receiver = createServer(async (request, response) => {
    // A sender that is killed leaves half a message.
    const message: any = await json(request).catch(() => null);
    if (message) received.add(`${message.type} ${message.data.taskId ?? message.data.task.id}`);
    response.end();
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void receiver.close());
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  await admin.post('/distributors', { kind: 'webhook', name: 'Receiver', target: { url } });
  return received;
}
