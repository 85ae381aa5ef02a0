import { createCamundaClient } from '@camunda8/orchestration-cluster-api';
import { afterAll, beforeAll } from 'vitest';
import { listen } from '../../protocol/testing/listen';
import { serveCamunda8 } from '../protocol';

/** For the client's reads, which would otherwise wait for Camunda's exporter. */
export const NOW = { consistency: { waitUpToMs: 0 } };

type Who = { id: string; token: string | null };

/** Serves `/v2` for a test file, and makes its clients. */
export function serveForTests() {
  let server: Awaited<ReturnType<typeof listen>>;
  beforeAll(async () => void (server = await listen(serveCamunda8)));
  afterAll(() => server.close());

  /** Camunda's own client, which holds every request and answer to its schemas. */
  const camunda = ({ id, token }: Who, strategy = 'BASIC'): any =>
    createCamundaClient({
      env: {},
      config: {
        CAMUNDA_REST_ADDRESS: server.origin,
        CAMUNDA_SDK_VALIDATION: 'strict',
        CAMUNDA_SDK_LOG_LEVEL: 'silent',
        CAMUNDA_AUTH_STRATEGY: strategy as 'BASIC',
        CAMUNDA_BASIC_AUTH_USERNAME: id,
        CAMUNDA_BASIC_AUTH_PASSWORD: token ?? '',
        CAMUNDA_OAUTH_URL: `${server.origin}/v2/oauth/token`,
        CAMUNDA_CLIENT_ID: id,
        CAMUNDA_CLIENT_SECRET: token ?? '',
      },
    });
  return { camunda };
}

/** For what the client would not send. */
export async function send({ token }: Pick<Who, 'token'>, route: string, body?: unknown) {
  const [method, path] = route.split(' ');
  const isForm = body instanceof FormData || body instanceof URLSearchParams;
  const response = await serveCamunda8(
    new Request(`http://127.0.0.1:3000/v2${path}`, {
      method,
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body: isForm ? body : JSON.stringify(body),
    }),
  );
  const isJson = response.status !== 204 && response.headers.get('content-type')?.includes('json');
  return { status: response.status, body: isJson ? await response.json() : null };
}

export const resources = (files: Record<string, string>) => ({
  resources: Object.entries(files).map(([name, content]) => new File([content], name)),
});
