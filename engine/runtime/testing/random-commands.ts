import fc from 'fast-check';
import type { Command } from '../core/commands';
import type { Simulation } from './simulation';

export const moves = fc.record({
  pick: fc.nat(50),
  n: fc.nat(2),
  isBig: fc.boolean(),
  luck: fc.nat(9),
});

export function commandFor(run: Simulation, { pick, n, isBig, luck }): Command {
  const waits = [...run.waits.values()];
  if (luck === 9 || waits.length === 0)
    return { type: 'setVariables', key: null, variables: { n } };
  const { key, type } = waits[pick % waits.length];
  const variables = { n, big: isBig ? 'x'.repeat(5000) : 'x' };
  if (type === 'task')
    return { type: 'completeTask', key, performer: `user${n}`, outputs: variables };
  if (type === 'incident') return { type: 'retry', key };
  if (type === 'timer' || type === 'subscription') return { type: 'trigger', key, variables };
  if (luck === 8) return { type: 'fail', key, message: 'Failed.', detail: null };
  if (luck < 6) return { type: 'complete', key, variables };
  const kind = type === 'call' && isBig ? 'escalation' : 'error';
  return { type: 'raise', key, raised: { kind, code: 'E', message: null, variables } };
}
