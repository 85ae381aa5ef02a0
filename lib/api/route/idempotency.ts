import { createHash, createHmac } from 'node:crypto';
import { clock, daysAgo, HOUR_MS } from '@/lib/platform/basics/clock';
import type { Chore } from '@/lib/platform/chores/chore';
import { db } from '@/lib/platform/db/client';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import type { Input } from './operation';
import { invalidField, isProblem, type Problem } from '@/lib/platform/requests/problem';

const MAX_KEY_LENGTH = 255;

export interface Answer {
  status: number;
  body: string | null;
}

/** Keyed, because a request may hold a password and the key itself is not stored. */
function hashRequest(key: string, { actor, request, query, body, bytes, files }: Input): string {
  const names = files.map(({ name, bytes }) => [name, bytes.length]);
  const hash = createHmac('sha256', key);
  hash.update(JSON.stringify([new URL(request.url).pathname, query, body, names]));
  // A token must not be replayed an answer that was for one with other scopes.
  if (actor.token?.scopes) hash.update(JSON.stringify(actor.token.scopes));
  // A multipart body has a new boundary each time, so only its files count.
  for (const file of files) hash.update(file.bytes);
  if (!files.length && body === undefined) hash.update(bytes);
  return hash.digest('base64');
}

function withoutSecrets(body: string | null, secrets: string[]): string | null {
  if (body === null || !secrets.length) return body;
  return JSON.stringify({
    ...JSON.parse(body),
    ...Object.fromEntries(secrets.map((name) => [name, null])),
  });
}

/**
 * Runs a command in one transaction with the record of its answer, so that a retry finds both
 * or neither. A simultaneous repeat waits on the row.
 */
export async function answerOnce(
  key: string,
  input: Input,
  secrets: string[],
  run: () => Promise<Answer>,
): Promise<Answer> {
  if (key.length > MAX_KEY_LENGTH) {
    throw invalidField('Idempotency-Key', `Use at most ${MAX_KEY_LENGTH} characters.`);
  }
  const row = [input.actor.id, createHash('sha256').update(key).digest('base64')];
  const requestHash = hashRequest(key, input);

  const outcome = await transaction(async (): Promise<Answer | Problem> => {
    const [first] = await query<{
      requestHash: string;
      status: number | null;
      body: string | null;
    }>(
      `INSERT INTO idempotent_answers (actor, key_hash, request_hash, created_at)
       VALUES ($1, $2, $3, $4)
       ON CONFLICT (actor, key_hash) DO UPDATE SET actor = $1
       RETURNING request_hash AS "requestHash", status, body`,
      [...row, requestHash, clock.now()],
    );
    if (first?.requestHash !== requestHash) {
      return invalidField(
        'Idempotency-Key',
        'This key was used for another request. Use a new one.',
      );
    }
    if (first.status !== null) return { status: first.status, body: first.body };

    try {
      const answer = await run();
      await query(
        'UPDATE idempotent_answers SET status = $3, body = $4 WHERE actor = $1 AND key_hash = $2',
        [...row, answer.status, withoutSecrets(answer.body, secrets)],
      );
      return answer;
    } catch (error) {
      if (!isProblem(error)) throw error;
      // A refusal frees the key, but its `refused` fact must still commit.
      await query('DELETE FROM idempotent_answers WHERE actor = $1 AND key_hash = $2', row);
      return error;
    }
  });
  if (isProblem(outcome)) throw outcome;
  return outcome;
}

export const chores: Chore[] = [
  {
    name: 'forget-idempotency-keys',
    everyMs: HOUR_MS,
    async run(): Promise<void> {
      await db().idempotentAnswer.deleteMany({ where: { createdAt: { lt: daysAgo(1) } } });
    },
  },
];
