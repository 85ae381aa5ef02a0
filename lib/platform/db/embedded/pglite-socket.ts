import { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';

const TERMINATE = 'X'.charCodeAt(0);
/** AuthenticationOk, then ReadyForQuery. */
const WELCOME = Buffer.from('R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I', 'latin1');

/** What the pg driver takes for a network socket, answered by PGlite in this process. */
export class PgliteSocket extends Duplex {
  private pglite?: PGlite;

  constructor(private readonly startSession: () => Promise<PGlite>) {
    super({ allowHalfOpen: false });
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error) => void): void {
    this.answer(Buffer.concat(chunks.map(({ chunk }) => chunk))).then((reply) => {
      done();
      this.push(reply);
    }, done);
  }

  private async answer(message: Buffer): Promise<Buffer | null> {
    if (!this.pglite) {
      this.pglite = await this.startSession();
      return WELCOME;
    }
    if (message[0] === TERMINATE) return null;
    // PGlite never yields, so a long run of statements would keep timers and requests waiting.
    await nextTurn();
    return Buffer.from(await this.pglite.execProtocolRaw(message));
  }
}
