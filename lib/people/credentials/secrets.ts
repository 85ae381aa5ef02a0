import { hash, randomBytes, timingSafeEqual } from 'node:crypto';

export function generateSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** Generated secrets can't be guessed, so a fast hash is enough to store them. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret);
}

export function isSameSecret(one: string, other: string): boolean {
  return timingSafeEqual(hash('sha256', one, 'buffer'), hash('sha256', other, 'buffer'));
}
