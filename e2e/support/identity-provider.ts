import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import Provider from 'oidc-provider';
import { freePort } from '@/scripts/testing/run-baton';

interface Options {
  /** What its tokens say of it. It is still reached on loopback only. */
  issuer?: string;
  /** Where it is found, such as `/common/v2.0`. */
  path?: string;
}

/** `idToken` and `userinfo` hold the claims that only one of the two has. */
export type Account = { idToken?: object; userinfo?: object; [claim: string]: unknown };

const CLAIMS = `email email_verified name given_name preferred_username groups roles realm_access
  hd tid oid xms_edov hasgroups _claim_names _claim_sources`.split(/\s+/);

/** An OpenID Connect provider on loopback. Whoever types a key of `accounts` is signed in as it. */
export async function startIdentityProvider(
  batonUrl: string,
  accounts: Record<string, Account>,
  { issuer, path = '' }: Options = {},
) {
  const port = await freePort();
  const address = `http://127.0.0.1:${port}`;
  const secret = randomUUID();
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
  const provider = new Provider(issuer ?? address, {
    clients: [
      {
        client_id: 'baton',
        client_secret: secret,
        redirect_uris: [`${batonUrl}/api/auth/callback/oidc`],
      },
    ],
    jwks: { keys: [key.export({ format: 'jwk' })] },
    cookies: { keys: [randomUUID()] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    claims: { email: ['email'], profile: CLAIMS },
    conformIdTokenClaims: false,
    // The built-in pages load a remote font.
    features: { devInteractions: { enabled: false } },
    findAccount: (_: unknown, sub: string) => ({
      accountId: sub,
      claims: (use: string) => ({
        sub,
        ...accounts[sub],
        ...accounts[sub]?.[use === 'id_token' ? 'idToken' : 'userinfo'],
      }),
    }),
  });

  provider.use(async (context: any, next: () => Promise<void>) => {
    if (context.path.startsWith(`${path}/.well-known/`))
      context.path = context.path.slice(path.length);
    if (!context.path.startsWith('/interaction/')) return next();
    const accountId = context.query.account;
    if (!accountId) {
      context.body =
        '<link rel="icon" href="data:,"><form><input name="account" aria-label="Account"></form>';
      return;
    }
    const grant = new provider.Grant({ accountId, clientId: 'baton' });
    grant.addOIDCScope('openid profile email');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    context.redirect(await provider.interactionResult(context.req, context.res, result));
  });

  const server = provider.listen(Number(port), '127.0.0.1');
  await once(server, 'listening');
  return {
    settings: { OIDC_ISSUER: address + path, OIDC_CLIENT_ID: 'baton', OIDC_CLIENT_SECRET: secret },
    stop: () => void server.close().closeAllConnections(),
  };
}
