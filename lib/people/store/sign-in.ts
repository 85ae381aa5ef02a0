import { clock } from '@/lib/platform/basics/clock';
import { query } from '@/lib/platform/db/query';

interface Account {
  id: string;
  passwordHash: string | null;
}

/** By id, or else by an email address that only one person is known to have. */
export async function findAccount(name: string): Promise<Account | undefined> {
  if (name.includes('\0')) return undefined;
  const accounts = await query<Account>(
    `SELECT id, password_hash AS "passwordHash" FROM users
     WHERE kind = 'person' AND active AND (id = $1 OR (lower(email) = $1 AND NOT email_unverified))`,
    [name],
  );
  return accounts.length === 1 ? accounts[0] : accounts.find(({ id }) => id === name);
}

export interface Bucket {
  key: string;
  size: number;
  /** How long one attempt takes to leak away. */
  leakMs: number;
}

export async function addAttempt({ key, size, leakMs }: Bucket): Promise<boolean> {
  const now = clock.ms();
  const added = await query(
    `INSERT INTO sign_in_buckets AS b (key, empty_at) VALUES ($1, $2::timestamptz + $3::interval)
     ON CONFLICT (key) DO UPDATE SET empty_at = greatest(b.empty_at, $2) + $3
     WHERE b.empty_at <= $4 RETURNING 1`,
    [key, new Date(now), `${leakMs} ms`, new Date(now + (size - 1) * leakMs)],
  );
  return added.length > 0;
}

export async function takeBackAttempt({ key, leakMs }: Bucket): Promise<void> {
  await query('UPDATE sign_in_buckets SET empty_at = empty_at - $2::interval WHERE key = $1', [
    key,
    `${leakMs} ms`,
  ]);
}
