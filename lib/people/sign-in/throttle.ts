import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';
import { Problem } from '@/lib/platform/requests/problem';
import { hashSecret } from '@/lib/people/credentials/secrets';

interface Bucket {
  key: string;
  size: number;
  /** How long one attempt takes to leak away. */
  leakMs: number;
}

/**
 * An account's bucket leaks faster than one address can fill it, so a stranger who guesses
 * shuts out only their own address, and nobody waits more than a minute once it stops.
 */
function bucketsFor(name: string, address: string): Bucket[] {
  // Hashed, as people type passwords into the wrong box.
  const key = (...parts: (string | null)[]): string => hashSecret(JSON.stringify(parts));
  return [
    { key: key(name, address), size: 8, leakMs: 60_000 },
    { key: key(null, address), size: 100, leakMs: 1000 },
    { key: key(name, null), size: 40, leakMs: 15_000 },
  ];
}

async function add({ key, size, leakMs }: Bucket): Promise<boolean> {
  const now = clock.ms();
  const added = await query(
    `INSERT INTO sign_in_buckets AS b (key, empty_at) VALUES ($1, $2::timestamptz + $3::interval)
     ON CONFLICT (key) DO UPDATE SET empty_at = greatest(b.empty_at, $2) + $3
     WHERE b.empty_at <= $4 RETURNING 1`,
    [key, new Date(now), `${leakMs} ms`, new Date(now + (size - 1) * leakMs)],
  );
  return added.length > 0;
}

async function takeBack({ key, leakMs }: Bucket): Promise<void> {
  await query('UPDATE sign_in_buckets SET empty_at = empty_at - $2::interval WHERE key = $1', [
    key,
    `${leakMs} ms`,
  ]);
}

/** Runs one check of a password. It is counted first, so that simultaneous guesses can't slip through. */
export async function throttle(
  name: string,
  address: string,
  check: () => Promise<boolean>,
): Promise<boolean> {
  const buckets = bucketsFor(name, address);
  for (const bucket of buckets) {
    if (await add(bucket)) continue;
    throw new Problem('rate_limited', 'Too many wrong passwords. Wait a minute, then try again.');
  }
  const isRight = await check();
  if (isRight) await Promise.all(buckets.map(takeBack));
  return isRight;
}
