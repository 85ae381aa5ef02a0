import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accepted } from '../../model/testing/models';
import { file } from '../testing/draw';
import { commandFor, moves } from '../testing/random-commands';
import { drawBlock, randomBlock } from '../testing/random-model';
import { Simulation } from '../testing/simulation';

const VARIABLES = { n: 0, big: 'x' };
const script = fc.array(fc.tuple(moves, fc.nat(5)), { maxLength: 30, size: 'max' });
const compiled = async (xml: string) => (await accepted({ 'p.bpmn': xml })).definition;

test('a migration to an identical version, or there and back, changes nothing about how an instance ends', async () => {
  let migrations = 0;
  const property = fc.asyncProperty(
    randomBlock,
    script,
    fc.boolean(),
    async (model, steps, pauses) => {
      const xml = file(...drawBlock(model));
      const first = await compiled(xml);
      const [same, renamed] = [
        structuredClone(first),
        await compiled(xml.replace(/(?<=["-]|"start|"end|-end)n(?=\d)/g, 'm')),
      ];
      // Flows get new ids too, and are left to be found.
      const there = Object.fromEntries(
        Object.keys(first.nodes).map((id) => [id, id.replace(/n(?=\d)/, 'm')]),
      );
      const back = Object.fromEntries(Object.entries(there).map(([old, next]) => [next, old]));
      const options = pauses ? { movesPerStep: 2, staysPaused: true } : {};
      const [plain, changed] = [0, 1].map(() => new Simulation(first, options).start(VARIABLES));
      let isAway = false;
      const cross = () => {
        expect(isAway ? changed.migrate(first, back) : changed.migrate(renamed, there)).toEqual([]);
        isAway = !isAway;
      };

      for (const [move, choice] of steps) {
        if (plain.status !== 'active') break;
        if (choice === 0) cross();
        if (choice === 1 && !isAway) expect(changed.migrate(same)).toEqual([]);
        if (choice < 2) migrations++;
        const [pause] = Object.keys(plain.checkpoint.paused ?? {}).map(Number);
        const command = pause ? ({ type: 'proceed', pause } as const) : commandFor(plain, move);
        expect([plain.send(command), changed.send(command)]).toEqual([true, true]);
        expect([...changed.waits.keys()]).toEqual([...plain.waits.keys()]);
      }
      const ending = (run: Simulation) =>
        JSON.stringify([
          run.status,
          run.variables,
          run.waiting,
          run.checkpoint.performers,
          run.checkpoint.endEvents,
        ]);
      expect(ending(changed).replace(/m(?=\d)/g, 'n')).toBe(ending(plain));
    },
  );
  await fc.assert(property, { seed: 1701, numRuns: 60, endOnFailure: true });
  expect(migrations).toBeGreaterThan(100);
});

test('whatever migration or move is accepted, the instance can go on, and leaves nothing behind', async () => {
  const made = { moves: 0, migrations: 0 };
  const property = fc.asyncProperty(randomBlock, script, async (model, steps) => {
    const xml = file(...drawBlock(model));
    // With other deadlines, and timers in place of its signals and errors.
    const other = xml
      .replace(/P1D|PT1H/g, 'P2D')
      .replace(
        /<(signal|error)EventDefinition[^>]*><\/\w+>/g,
        '<timerEventDefinition><timeDuration>P3D</timeDuration></timerEventDefinition>',
      );
    const versions = [await compiled(xml), await compiled(other)];
    const ids = Object.keys(versions[0].nodes);
    const run = new Simulation(versions[0]).start(VARIABLES);

    for (const [move, choice] of steps) {
      if (run.status !== 'active') break;
      expect(run.waits.size).toBeGreaterThan(0);
      const at = [...run.waits.values()][move.pick % run.waits.size].elementId;
      if (choice === 0)
        made.migrations += Number(run.migrate(versions[move.n % 2], {}, [at]).length === 0);
      else if (choice < 3)
        made.moves += Number(
          run.move(at, ids[(move.pick * 10 + move.luck) % ids.length]).length === 0,
        );
      else run.send(commandFor(run, move));
    }
    run.send({ type: 'cancel' });
    expect(run.waiting).toEqual([]);
    expect([...run.parts.keys()].sort()).toEqual(
      Object.values(run.checkpoint.process.large ?? {}).sort(),
    );
  });
  await fc.assert(property, { seed: 1702, numRuns: 60 });
  expect(Math.min(made.moves, made.migrations)).toBeGreaterThan(30);
});
