import { parse } from 'node:querystring';
import { decode } from 'next-auth/jwt';
import { settings } from '@/lib/platform/settings/settings';
import { authSecret } from './auth-secret';

export function usesHttps(): boolean {
  return settings().PUBLIC_URL.startsWith('https:');
}

/** The prefix stops a neighbouring subdomain from planting a session. */
export function sessionCookieName(): string {
  return usesHttps() ? '__Host-baton.session' : 'baton.session';
}

/** The secret of the session that a request's cookie names, whether or not it still exists. */
export async function readSessionCookie(headers: Pick<Headers, 'get'>): Promise<string | null> {
  const token = parse(headers.get('cookie') ?? '', '; ')[sessionCookieName()];
  if (typeof token !== 'string') return null;
  const claims = await decode({ token, secret: await authSecret() }).catch(() => null);
  return typeof claims?.session === 'string' ? claims.session : null;
}
