import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandFor, moves } from './testing/random-commands';
import { drawBlock, randomBlock } from './testing/random-model';
import { play, Simulation } from './testing/simulation';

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
