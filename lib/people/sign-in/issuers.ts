import { splitIds } from '@/engine/base/ids';
import { settings } from '@/lib/platform/settings/settings';

export type Claims = Record<string, unknown>;

/** Where anybody can open an account. */
const PUBLIC_HOSTS = new Set([
  'accounts.google.com',
  'account.apple.com',
  'appleid.apple.com',
  'login.live.com',
  'www.facebook.com',
  'www.linkedin.com',
  'api.login.yahoo.com',
  'slack.com',
  'discord.com',
  'id.twitch.tv',
  'access.line.me',
  'gitlab.com',
  'codeberg.org',
  'huggingface.co',
  'orcid.org',
  'login.salesforce.com',
  'test.salesforce.com',
  'www.paypal.com',
  'www.dropbox.com',
  'identity.xero.com',
]);

const PERSONAL_MICROSOFT_ACCOUNTS = '9188040d-6c67-4c5b-b112-36a304b66dad';
/** Entra ID's addresses for more than one organisation, in any of Microsoft's clouds. */
const SHARED_TENANTS = ['common', 'organizations', 'consumers', PERSONAL_MICROSOFT_ACCOUNTS];

export function isPublicIssuer(issuer: string): boolean {
  const url = URL.parse(issuer) ?? URL.parse(`https://${issuer}`);
  const tenant = url?.pathname.split('/')[1]?.toLowerCase() ?? '';
  return PUBLIC_HOSTS.has(url?.hostname ?? '') || SHARED_TENANTS.includes(tenant);
}

const isGoogle = ({ iss }: Claims): boolean =>
  /^(https:\/\/)?accounts\.google\.com$/.test(String(iss));

/** Some providers send a flag as text, or as a number. */
const isTrue = (flag: unknown): boolean => /^(true|1)$/i.test(String(flag));

export function vouchesForEmail(claims: Claims): boolean {
  // Any other address in a Google account was checked once, and may have changed hands since.
  if (isGoogle(claims) && !claims.hd && !/@(gmail|googlemail)\.com$/i.test(String(claims.email))) {
    return false;
  }
  return isTrue(claims.xms_edov ?? claims.email_verified);
}

/** The domain of the organisation that runs this account. A private account has none. */
function domainOf(claims: Claims): unknown {
  if (isGoogle(claims) || claims.hd) return claims.hd;
  if (claims.tid === PERSONAL_MICROSOFT_ACCOUNTS || !vouchesForEmail(claims)) return undefined;
  return String(claims.email).split('@')[1];
}

/** `member` is of the organisation, `outsider` is shown not to be, and `public` could be anybody. */
export type Standing = 'member' | 'outsider' | 'public';

export function standingOf(claims: Claims): Standing {
  const { OIDC_ISSUER = '', OIDC_ALLOWED_DOMAINS, OIDC_ALLOWED_TENANTS } = settings();
  if (!OIDC_ALLOWED_DOMAINS && !OIDC_ALLOWED_TENANTS) {
    return [OIDC_ISSUER, String(claims.iss)].some(isPublicIssuer) ? 'public' : 'member';
  }
  const allows = (list: string | undefined, value: unknown): boolean =>
    !list || (typeof value === 'string' && splitIds([list]).includes(lowerAscii(value)));
  return allows(OIDC_ALLOWED_DOMAINS, domainOf(claims)) && allows(OIDC_ALLOWED_TENANTS, claims.tid)
    ? 'member'
    : 'outsider';
}

/** Unicode's rules would make the Kelvin sign match somebody else's "k". */
export const lowerAscii = (text: string): string =>
  text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
