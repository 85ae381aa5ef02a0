import fs from 'node:fs';
import { PGlite, type Extension } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';

const startParams = [
  // -F turns fsync off.
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...['-c', 'wal_sync_method=fsync'],
];

/** The status of the exception with which PGlite leaves a statement that had an ordinary error. */
const SQL_ERROR = 100;

/** The parts of PGlite's Emscripten module that we complete. Its version is pinned for their sake. */
interface Runtime {
  FS: { streams: ({ nfd?: number } | null)[] };
  NODEFS: {
    stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
    realPath(node: unknown): string;
    tryFSOperation(operation: () => void): void;
  };
  _PostgresMainLoopOnce(): void;
}

/** Starts PostgreSQL in this process, with commits that reach the disk. */
export async function startPglite(folder: string, onCrash: () => void): Promise<PGlite> {
  let runtime: Runtime | undefined;
  // Before it runs, so that recovery from a crash is durable too.
  const beforeRun = (module: unknown): void => addFsync((runtime = module as Runtime));
  const durable: Extension = {
    name: 'durable',
    setup: async (_, options) => ({
      emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), beforeRun] },
    }),
  };
  try {
    const pglite = await PGlite.create(folder, { extensions: { pg_trgm, durable }, startParams });
    stopAtCrash(pglite.Module as unknown as Runtime, onCrash);
    return pglite;
  } catch (error) {
    if (runtime) closeFiles(runtime);
    throw error;
  }
}

export function flush(file: string): void {
  const descriptor = fs.openSync(file, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Emscripten answers fsync with success and does nothing, unless the file system has its own. */
function addFsync({ NODEFS }: Runtime): void {
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    NODEFS.tryFSOperation(() =>
      nfd === undefined ? flush(NODEFS.realPath(node)) : fs.fsyncSync(nfd),
    );
    return 0;
  };
}

/**
 * PostgreSQL aborts when it cannot write its log. PGlite swallows that and runs the next statement
 * on the broken state, so the calls that it makes after catching an exception throw it again.
 */
function stopAtCrash(runtime: Runtime, onCrash: () => void): void {
  const step = runtime._PostgresMainLoopOnce;
  runtime._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (cause) {
      if ((cause as { status?: number }).status === SQL_ERROR) throw cause;
      const fail = (): never => {
        throw Object.assign(new Error('The embedded database crashed.', { cause }), {
          code: '57P02',
        });
      };
      Object.assign(runtime, { stackRestore: fail, _PostgresSendReadyForQueryIfNecessary: fail });
      closeFiles(runtime);
      onCrash();
      fail();
    }
  };
}

function closeFiles({ FS }: Runtime): void {
  for (const descriptor of new Set(FS.streams.splice(0).map((stream) => stream?.nfd))) {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
