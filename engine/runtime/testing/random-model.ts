import fc from 'fast-check';
import type { Shapes } from './draw';
import * as bpmn from './shapes';

const LEAVES = ['task', 'job', 'call', 'script', 'timer', 'message', 'race', 'undo', 'escalate'];
const GROUPS = ['line', 'parallel', 'inclusive', 'exclusive', 'sub', 'sub'];
const LOOPS = [
  '',
  '',
  bpmn.each('[1, 2, 3]', { collect: 'big' }),
  bpmn.each('[1, 2]', { sequential: true }),
  bpmn.each('[1, 2, 3]', { until: 'n = 2' }),
  bpmn.repeatWhile('n > 0', { loopMaximum: 2 }),
];
const TRIGGERS = [
  bpmn.after('P1D'),
  bpmn.every('R2/P1D'),
  bpmn.signal('s'),
  bpmn.error(),
  bpmn.escalation(),
  bpmn.when('n = 1'),
];

interface Block {
  kind: string;
  inside: Block[];
  loop: string;
  /** A boundary event, or on a sub-process perhaps an event sub-process. */
  watcher: { trigger: string; interrupts: boolean; isInside: boolean; terminates: boolean } | null;
}

function blocks(depth: number): fc.Arbitrary<Block> {
  const watcher = fc.record({
    trigger: fc.constantFrom(...TRIGGERS),
    interrupts: fc.boolean(),
    isInside: fc.boolean(),
    terminates: fc.boolean(),
  });
  const common = { loop: fc.constantFrom(...LOOPS), watcher: fc.option(watcher, { freq: 2 }) };
  const leaf = fc.record({ ...common, kind: fc.constantFrom(...LEAVES), inside: fc.constant([]) });
  if (depth === 0) return leaf;
  const inside = fc.array(blocks(depth - 1), { minLength: 2, maxLength: 2 });
  const group = fc.record({ ...common, kind: fc.constantFrom(...GROUPS), inside });
  return fc.oneof(leaf, { arbitrary: group, weight: 3 });
}

/** Draws blocks into one scope. Each has one way in and one way out. */
class Scope {
  readonly paths: string[] = [];
  readonly shapes: Shapes = {};

  constructor(
    readonly newId: () => string,
    block: Block,
  ) {
    this.paths.push(
      `start${newId()} -> ${this.add(block)}`.replace('|', '; ') + ` -> end${newId()}`,
    );
  }

  private put(shape) {
    const id = this.newId();
    this.shapes[id] = shape;
    return id;
  }

  /** Gives `first|last`, to be spliced into a path. */
  private add(block: Block): string {
    const { kind, inside } = block;
    if (kind === 'line') {
      const [[first, from], [to, last]] = inside.map((one) => this.add(one).split('|'));
      this.paths.push(`${from} -> ${to}`);
      return `${first}|${last}`;
    }
    if (kind === 'race') return this.race();
    if (['parallel', 'inclusive', 'exclusive'].includes(kind)) return this.branches(block);
    const id = this.event(kind) ?? this.activity(block);
    return `${id}|${id}`;
  }

  private branches({ kind, inside }: Block) {
    const gateway = kind === 'parallel' ? bpmn.parallel : bpmn[kind]();
    const [split, join] = [this.put(gateway), this.put(gateway)];
    inside.forEach((one, at) => {
      const test = kind === 'parallel' ? '' : ['[n > 0] ', '[n < 2] '][at];
      this.paths.push(`${split} -> ${test}${this.add(one).replace('|', '; ')} -> ${join}`);
    });
    return `${split}|${join}`;
  }

  private race() {
    const [split, join] = [this.put(bpmn.eventBased), this.put(bpmn.exclusive())];
    for (const kind of ['timer', 'message'])
      this.paths.push(`${split} -> ${this.event(kind)} -> ${join}`);
    return `${split}|${join}`;
  }

  private event(kind: string) {
    const shape = {
      timer: bpmn.catching(bpmn.after('PT1H')),
      message: bpmn.catching(bpmn.message('m')),
      undo: bpmn.throwing(bpmn.compensation()),
      escalate: bpmn.throwing(bpmn.escalation('E')),
    }[kind];
    return shape && this.put(shape);
  }

  private activity(block: Block) {
    const { kind, loop, watcher } = block;
    const shape = {
      task: () => bpmn.task(loop),
      job: () => bpmn.job(loop, bpmn.io({ copy: 'big' })),
      call: () => bpmn.call('other', loop),
      script: () => bpmn.script('n', 'modulo(n + 1, 3)', loop),
      sub: () => this.subProcess(block),
    }[kind]!();
    const id = this.put(shape);
    if (kind === 'task') this.put(bpmn.undoes(id));
    if (watcher && !(kind === 'sub' && watcher.isInside)) {
      const event = this.put(bpmn.boundary(id, watcher.trigger, watcher.interrupts));
      const end = this.put(bpmn.end(watcher.terminates ? bpmn.terminate : ''));
      this.paths.push(`${event} -> ${this.put(bpmn.task())} -> ${end}`);
    }
    return id;
  }

  private subProcess(block: Block) {
    const { paths, shapes } = new Scope(this.newId, { ...block, kind: 'line' });
    if (block.watcher?.isInside) {
      const start = this.newId();
      shapes[this.newId()] = bpmn.eventSub(`${start} -> ${this.newId()}`, {
        [start]: bpmn.start(block.watcher.trigger, block.watcher.interrupts),
      });
    }
    return bpmn.sub(paths.join('; '), shapes, block.loop);
  }
}

/** Nested processes with most kinds of element. They read `n` (0 to 2) and `big`. */
export const randomBlock = blocks(3);

export function drawBlock(block: Block): [paths: string, shapes: Shapes] {
  let count = 0;
  const { paths, shapes } = new Scope(() => `n${++count}`, block);
  return [paths.join('; '), shapes];
}
