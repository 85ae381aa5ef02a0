import { chunk } from 'es-toolkit';
import type { Hint } from './hint';

const NOTIFY_BYTES = 7900;

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

function mergeAlike(hints: Hint[]): Hint[] {
  const merged = new Map<string, Hint>();
  for (const hint of hints) {
    const key = JSON.stringify({ ...hint, ids: null });
    const into = merged.get(key) ?? { ...hint, ids: [] };
    for (const id of hint.ids) into.ids.push(id);
    merged.set(key, into);
  }
  return [...merged.values()];
}

function splitToFit(hint: Hint): Hint[] {
  if (hint.ids.length < 2 || bytesOf([hint]) <= NOTIFY_BYTES) return [hint];
  const halves = chunk(hint.ids, Math.ceil(hint.ids.length / 2));
  return halves.flatMap((ids) => splitToFit({ ...hint, ids }));
}

/** Packs hints into few NOTIFY payloads, each a JSON array. */
export function packHints(hints: Hint[]): string[] {
  const payloads: Hint[][] = [];
  let room = 0;
  for (const hint of mergeAlike(hints).flatMap(splitToFit)) {
    const size = bytesOf([hint]);
    if (size > room) {
      payloads.push([]);
      room = NOTIFY_BYTES;
    }
    payloads.at(-1)?.push(hint);
    room -= size;
  }
  return payloads.map((payload) => JSON.stringify(payload));
}
