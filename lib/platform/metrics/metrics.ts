import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { opened } from '@/lib/platform/db/database';
import { singleton } from '@/lib/platform/basics/singleton';
import { deadlocksSeen } from '@/lib/platform/db/transaction';

export const metrics = singleton('metrics', () => {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  new Gauge({
    name: 'baton_database_connections',
    help: 'Connections that are busy or idle, and callers waiting for one.',
    labelNames: ['state'],
    registers,
    collect() {
      const { totalCount = 0, idleCount = 0, waitingCount = 0 } = opened.database?.pool ?? {};
      this.set({ state: 'busy' }, totalCount - idleCount);
      this.set({ state: 'idle' }, idleCount);
      this.set({ state: 'waiting' }, waitingCount);
    },
  });
  new Counter({
    name: 'baton_database_deadlocks_total',
    help: 'Transactions that PostgreSQL ended to break a deadlock.',
    registers,
    collect() {
      this.reset();
      this.inc(deadlocksSeen.count);
    },
  });
  return {
    registry,
    requestSeconds: new Histogram({
      name: 'baton_http_request_duration_seconds',
      help: 'The time from a request to the end of its answer.',
      labelNames: ['method', 'route', 'status'],
      buckets: [0.002, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5],
      registers,
    }),
    choreRuns: new Counter({
      name: 'baton_chore_runs_total',
      help: 'Runs of background work.',
      labelNames: ['chore', 'outcome'],
      registers,
    }),
    faultyRows: new Counter({
      name: 'baton_chore_rows_failed_total',
      help: 'Rows that background work failed on, and passed over.',
      labelNames: ['chore'],
      registers,
    }),
  };
});
