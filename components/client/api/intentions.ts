// A command whose answer has not come keeps its Idempotency-Key, through a reload too. Sending the
// same command again is then the same intention; once it is answered, the next is a new one.

const PREFIX = 'baton.unanswered ';
const LIFETIME_MS = 60 * 60 * 1000;
/** Claiming, releasing, completing and the like, which are rightly done again in the same words. */
const MOVES_TASKS = /\/tasks\/(next|bulk|\d+\/(?!attachments|comments))/;

function outline(_: string, value: unknown): unknown {
  if (value instanceof FormData) return [...value];
  if (value instanceof File) return [value.name, value.size, value.lastModified];
  return value instanceof Blob ? value.size : value;
}

/** Short, since a body may be large or hold a password. The server catches a collision. */
function digest(body: unknown): number {
  let hash = 0;
  for (const char of JSON.stringify([body], outline))
    hash = (Math.imul(hash, 31) + char.charCodeAt(0)) | 0;
  return hash;
}

export interface Intention {
  key: string;
  /** It was answered, so its key is not used again. */
  close: () => void;
}

export function intentionOf(url: string, body: unknown): Intention {
  const name = `${PREFIX}${url} ${digest(body)}`;
  let key = sessionStorage.getItem(name);
  if (!key || parseInt(key) < Date.now() - LIFETIME_MS) {
    // Plain HTTP has no `randomUUID`.
    key = [Date.now(), ...crypto.getRandomValues(new Uint32Array(4))].join('-');
    sessionStorage.setItem(name, key);
  }
  const movesOn = MOVES_TASKS.test(url) && !(body as { dryRun?: boolean } | undefined)?.dryRun;
  return {
    key,
    close() {
      // After a release, an unanswered claim is past: a new claim must not get its stored answer.
      for (const other of Object.keys(sessionStorage)) {
        const isPast = movesOn && other.startsWith(PREFIX) && MOVES_TASKS.test(other);
        if (other === name || isPast) sessionStorage.removeItem(other);
      }
    },
  };
}
