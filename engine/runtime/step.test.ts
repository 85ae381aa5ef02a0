import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Command } from './core/commands';
import { drawBlock, randomBlock } from './testing/random-model';
import { play, Simulation } from './testing/simulation';

const moves = fc.record({ pick: fc.nat(50), n: fc.nat(2), isBig: fc.boolean(), luck: fc.nat(9) });

function commandFor(run: Simulation, { pick, n, isBig, luck }): Command {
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

/** A part that is known not to have changed is not written, so parts are compared as stored. */
const observe = ({ checkpoint, log, parts }: Simulation) => ({ ...log.at(-1), checkpoint, parts });

test('saving and restoring changes nothing, and an instance that ends leaves nothing behind', async () => {
  const endings = { completed: 0, cancelled: 0 };
  const property = fc.asyncProperty(
    randomBlock,
    fc.array(moves, { maxLength: 60, size: 'max' }),
    async (model, script) => {
      const variables = { n: 0, big: 'x' };
      const restored = await play(...drawBlock(model), variables);
      const kept = new Simulation(restored.definition, { neverSaves: true }).start(variables);

      for (const move of script) {
        if (restored.status !== 'active') break;
        // An active instance always has something that would move it.
        expect(restored.waits.size).toBeGreaterThan(0);
        const command = commandFor(restored, move);
        expect([restored.send(command), kept.send(command)]).toEqual([true, true]);
        expect(observe(restored)).toEqual(observe(kept));
      }
      restored.send({ type: 'cancel' });

      const { process } = restored.checkpoint;
      endings[restored.status]++;
      expect([restored.waiting, process.children, process.waits]).toEqual([[], [], []]);
      expect([...restored.parts.keys()].sort()).toEqual(Object.values(process.large ?? {}).sort());
    },
  );
  await fc.assert(property, { seed: 20301, numRuns: 100 });
  expect(Math.min(endings.completed, endings.cancelled)).toBeGreaterThan(10);
});

test('pausing before every move changes nothing', async () => {
  const state = ({ checkpoint, parts, waits }: Simulation) => ({ checkpoint, parts, waits });
  const property = fc.asyncProperty(
    randomBlock,
    fc.array(moves, { maxLength: 20, size: 'max' }),
    async (model, script) => {
      const variables = { n: 0, big: 'x' };
      const whole = await play(...drawBlock(model), variables);
      const paused = new Simulation(whole.definition, { movesPerStep: 1 }).start(variables);
      for (const move of script) {
        expect(state(paused)).toEqual(state(whole));
        const command = commandFor(whole, move);
        expect(paused.send(command)).toBe(whole.send(command));
      }
    },
  );
  await fc.assert(property, { seed: 20302, numRuns: 60 });
});
