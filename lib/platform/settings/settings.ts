import path from 'node:path';
import { mapValues } from 'es-toolkit';
import type { z } from 'zod';
import { OperatorError } from '@/lib/platform/basics/operator-error';
import { singleton } from '@/lib/platform/basics/singleton';
import { settingsSchema } from './schema';

export type Settings = z.output<typeof settingsSchema> & { PUBLIC_URL: string; DEMO: boolean };

const cache = singleton('settings', (): { settings?: Settings } => ({}));

/** The validated environment, read once. */
export function settings(): Settings {
  return (cache.settings ??= readSettings(process.env));
}

/** Makes `settings` read the environment again. */
export function forgetSettings(): void {
  cache.settings = undefined;
}

export function readSettings(environment: Record<string, string | undefined>): Settings {
  // Compose files and shells pass an unset variable on as an empty one.
  const parsed = settingsSchema.safeParse(
    mapValues(environment, (value) => value?.trim() || undefined),
  );
  if (!parsed.success) {
    const faults = parsed.error.issues.map((issue) => `${issue.path.join('.')} ${issue.message}`);
    throw new OperatorError(`Check the settings: ${faults.join('; ')}.`);
  }
  const given = parsed.data;
  checkSignIn(given);
  if (given.WORKERS > 1 && !given.DATABASE_URL) {
    throw new OperatorError(
      'Check the settings: WORKERS needs PostgreSQL, since only one process can open the embedded database. Set DATABASE_URL, or leave WORKERS out.',
    );
  }
  return {
    ...given,
    DATA_DIR: path.resolve(/* turbopackIgnore: true */ given.DATA_DIR),
    PUBLIC_URL: given.PUBLIC_URL ?? localAddress(given),
    DEMO: given.DEMO ?? !given.DATABASE_URL,
  };
}

function checkSignIn(given: z.output<typeof settingsSchema>): void {
  if (Boolean(given.OIDC_ISSUER) !== Boolean(given.OIDC_CLIENT_ID)) {
    throw new OperatorError('Check the settings: OIDC_ISSUER and OIDC_CLIENT_ID go together.');
  }
  if (!given.PASSWORD_SIGN_IN && !given.OIDC_ISSUER) {
    throw new OperatorError(
      'Check the settings: with PASSWORD_SIGN_IN off, nobody can sign in unless OIDC_ISSUER is set.',
    );
  }
}

/** Where a program on this machine reaches the server. */
export function localAddress({ HOST, PORT }: { HOST: string; PORT: number }): string {
  const host = HOST === '0.0.0.0' || HOST === '::' ? '127.0.0.1' : HOST;
  return `http://${host.includes(':') ? `[${host}]` : host}:${PORT}`;
}

/** The origins that pages of this server have: PUBLIC_URL, and on its default `localhost` too. */
export function ownOrigins(): string[] {
  const { PUBLIC_URL, HOST, PORT } = settings();
  const addresses = [PUBLIC_URL];
  if (PUBLIC_URL === localAddress({ HOST, PORT })) addresses.push(`http://localhost:${PORT}`);
  return addresses.map((address) => new URL(address).origin);
}
