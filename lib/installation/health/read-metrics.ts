import { isSameSecret } from '@/lib/people/credentials/secrets';
import { settings } from '@/lib/platform/settings/settings';
import { gatherMetrics } from '@/lib/platform/metrics/gather-metrics';
import { metrics } from '@/lib/platform/metrics/metrics';

/** This node's metrics in Prometheus's text format, for the bearer of METRICS_TOKEN. */
export async function readMetrics(request: Request): Promise<Response> {
  const token = settings().METRICS_TOKEN;
  if (!token) return new Response('Set METRICS_TOKEN to turn metrics on.\n', { status: 404 });
  if (!isSameSecret(request.headers.get('authorization') ?? '', `Bearer ${token}`)) {
    const headers = { 'www-authenticate': 'Bearer' };
    return new Response('Send METRICS_TOKEN as a bearer token.\n', { status: 401, headers });
  }
  return new Response(await gatherMetrics(settings().WORKERS), {
    headers: { 'content-type': metrics.registry.contentType },
  });
}
