import NextAuth from 'next-auth';
import { expect, onTestFinished } from 'vitest';
import { startIdentityProvider, type Account } from '@/e2e/support/identity-provider';
import { nobody } from '@/lib/testing/api';
import { authOptions } from '../auth-options';
import { useSettings } from './settings';

const BATON = 'http://127.0.0.1:3000';

/** Walks through the redirects of one sign-on, as a browser would. */
async function walk(account: string) {
  const cookies: Record<string, string> = {};
  const keep = (lines: string[]) => {
    for (const line of lines) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!;
      cookies[name] = value;
    }
  };
  const cookie = () =>
    Object.entries(cookies)
      .map((pair) => pair.join('='))
      .join('; ');

  async function askBaton(route: string, query: object = {}, body?: object) {
    const headers: Record<string, any> = {};
    let answer: any;
    const response: any = {
      status: () => response,
      getHeader: (name: string) => headers[name],
      setHeader: (name: string, value: unknown) => (headers[name] = value),
      send: (sent: unknown) => (answer = sent),
      end() {},
    };
    const request: any = {
      method: body ? 'POST' : 'GET',
      headers: {},
      query: { ...query, nextauth: route.split('/') },
      cookies: Object.fromEntries(
        Object.entries(cookies).map(([name, value]) => [name, decodeURIComponent(value)]),
      ),
      body,
    };
    await NextAuth(request, response, await authOptions());
    keep(headers['Set-Cookie'] ?? []);
    return answer ?? new URL(headers.Location, BATON);
  }

  let url: URL = await askBaton('signin/oidc', {}, await askBaton('csrf'));
  while (url.origin !== BATON) {
    expect(url.hostname).toBe('127.0.0.1');
    if (url.pathname.startsWith('/interaction/')) url.searchParams.set('account', account);
    const answer = await fetch(url, { redirect: 'manual', headers: { cookie: cookie() } });
    keep(answer.headers.getSetCookie());
    url = new URL(answer.headers.get('location')!, url);
  }
  const end: URL = await askBaton('callback/oidc', Object.fromEntries(url.searchParams));
  const me = () => nobody.call('GET', '/me', undefined, { cookie: cookie() });
  return { refusal: end.searchParams.get('error'), me };
}

/** Starts a provider for this test. The answer signs on, and gives the account or the refusal. */
export async function useProvider(
  settings: Record<string, string> = {},
  options?: Parameters<typeof startIdentityProvider>[2],
) {
  const accounts: Record<string, Account> = {};
  const provider = await startIdentityProvider(BATON, accounts, options);
  onTestFinished(provider.stop);
  useSettings({ NEXTAUTH_URL: BATON, ...provider.settings, ...settings });
  return async (subject: string, claims: Account) => {
    accounts[subject] = claims;
    const { refusal, me } = await walk(subject);
    return refusal ?? { ...(await me()).body, askAgain: me };
  };
}
