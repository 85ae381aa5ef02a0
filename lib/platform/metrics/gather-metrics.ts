import { randomUUID } from 'node:crypto';
import { noop, withTimeout } from 'es-toolkit';
import { AggregatorRegistry } from 'prom-client';
import { hearSiblings, tellSiblings } from '@/lib/platform/basics/siblings';
import { metrics } from './metrics';

/** A worker that is being replaced never answers. */
const PATIENCE_MS = 2000;

/** Each worker's series are its own: a sum would fall, and read as a reset, when one is replaced. */
export function shareMetrics(worker: string): void {
  metrics.registry.setDefaultLabels({ worker });
  hearSiblings<string>('metrics', async (replyTo) =>
    tellSiblings(replyTo, await metrics.registry.getMetricsAsJSON()),
  );
}

/** The metrics of all of this node's processes, in Prometheus's text format. */
export async function gatherMetrics(workers: number): Promise<string> {
  if (workers === 1) return metrics.registry.metrics();
  const parts: object[] = [await metrics.registry.getMetricsAsJSON()];
  const replyTo = randomUUID();
  let stopHearing: () => void = noop;
  const all = new Promise<void>((resolve) => {
    stopHearing = hearSiblings<object>(
      replyTo,
      (part) => parts.push(part) === workers && resolve(),
    );
  });
  tellSiblings('metrics', replyTo);
  await withTimeout(() => all, PATIENCE_MS).catch(noop);
  stopHearing();
  return AggregatorRegistry.aggregate(parts).metrics();
}
