import type { CredentialsConfig } from 'next-auth/providers/credentials';
import type { OAuthConfig } from 'next-auth/providers/oauth';
import { lowerCase } from 'es-toolkit';
import { normaliseId } from '@/engine/base/ids';
import { findLinked } from '@/lib/people/directory/link-identity';
import { isProblem } from '@/lib/platform/requests/problem';
import { logger } from '@/lib/platform/logging/logger';
import { settings } from '@/lib/platform/settings/settings';
import { admitIdentity } from './admit-identity';
import { auditFailedSignIn, BY_PROVIDER } from './audit-sign-in';
import { ADDRESS_HEADER } from './check-password';
import type { Claims } from './issuers';
import { mergeClaims, readClaims } from './read-claims';
import type { SignInRefusal } from './schemas';
import { signInByPassword } from './sign-in-by-password';

/** next-auth puts the message of what is thrown into the address, so it must give nothing away. */
function refuse(error: unknown): never {
  if (isProblem(error)) throw new Error('Throttled' satisfies SignInRefusal);
  logger.error({ err: error }, 'a sign-in failed');
  throw new Error('Unavailable');
}

export const passwordProvider: CredentialsConfig = {
  id: 'password',
  name: 'Password',
  type: 'credentials',
  credentials: { username: {}, password: {}, code: {} },
  async authorize(typed, { headers }) {
    const { username, password, code = '' } = typed ?? {};
    if (typeof username !== 'string' || typeof password !== 'string' || typeof code !== 'string')
      return null;
    const browser = {
      address: headers?.[ADDRESS_HEADER] ?? '',
      userAgent: headers?.['user-agent'],
    };
    const outcome = await signInByPassword({ username, password, code, ...browser }).catch(refuse);
    if ('session' in outcome) return outcome;
    if (outcome.refusal === 'CredentialsSignin') return null;
    throw new Error(outcome.refusal);
  },
};

export function oidcProvider(issuer: string): OAuthConfig<Claims> {
  const { OIDC_NAME, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET, OIDC_SCOPES } = settings();
  return {
    id: 'oidc',
    name: OIDC_NAME ?? 'single sign-on',
    type: 'oauth',
    wellKnown: `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`,
    clientId: OIDC_CLIENT_ID,
    clientSecret: OIDC_CLIENT_SECRET,
    client: OIDC_CLIENT_SECRET ? {} : { token_endpoint_auth_method: 'none' },
    authorization: { params: { scope: OIDC_SCOPES } },
    idToken: true,
    checks: ['pkce', 'state', 'nonce'],
    httpOptions: { timeout: 15_000 },
    userinfo: {
      async request({ client, tokens }) {
        const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        const told = client.issuer.metadata.userinfo_endpoint
          ? await client.userinfo(tokenSet)
          : {};
        return mergeClaims(tokenSet.claims(), told);
      },
    },
    async profile(claims) {
      const identity = readClaims(claims);
      const admission = await admitIdentity(identity);
      if ('userId' in admission) return { id: admission.userId };
      const meant = (await findLinked(identity))?.id ?? normaliseId(identity.email ?? '');
      await auditFailedSignIn(meant, BY_PROVIDER, lowerCase(admission.refusal));
      return { id: String(claims.sub), ...admission };
    },
  };
}
