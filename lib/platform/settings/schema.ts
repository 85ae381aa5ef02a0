import { IANAZone } from 'luxon';
import { z } from 'zod';

const flag = z.stringbool('must be true or false');
const secret = z.string().min(32, 'must have at least 32 characters');
const wholeNumber = (min: number, max: number): z.ZodType<number, unknown> => {
  const message = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number(message).int(message).min(min, message).max(max, message);
};
const webAddress = z.url({
  protocol: /^https?$/,
  error: 'must start with http:// or https://',
  abort: true,
});

/** Every environment variable that Baton reads. docs/settings.md describes them. */
export const settingsSchema = z.object({
  PORT: wholeNumber(1, 65_535).default(3000),
  HOST: z.string().default('127.0.0.1'),
  PUBLIC_URL: webAddress
    .refine(
      (url) => new URL(url).pathname === '/',
      'must have no path: give Baton a host name of its own',
    )
    .transform((url) => new URL(url).origin)
    .optional(),
  WORKERS: wholeNumber(1, 64).default(1),
  TRUSTED_PROXIES: wholeNumber(0, 10).default(0),
  RATE_LIMIT: wholeNumber(1, 1_000_000).default(2000),
  TIME_ZONE: z
    .string()
    .refine(
      (zone) => /^[a-z]/i.test(zone) && IANAZone.isValidZone(zone),
      'must name a time zone, such as Europe/Berlin',
    )
    .default('UTC'),
  DATA_DIR: z.string().default('.baton'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgresql://')
    .optional(),
  DATABASE_POOL_SIZE: wholeNumber(2, 500).default(16),
  AUTH_SECRET: z.string().optional(),
  ADMIN_TOKEN: secret.optional(),
  METRICS_TOKEN: secret.optional(),
  PASSWORD_SIGN_IN: flag.default(true),
  OIDC_ISSUER: webAddress.optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_NAME: z.string().optional(),
  OIDC_SCOPES: z.string().default('openid profile email'),
  OIDC_ID_CLAIM: z.string().default('preferred_username'),
  OIDC_ALLOWED_DOMAINS: z
    .string()
    .regex(
      /^[^@*/;\s,]+(\s*,\s*[^@*/;\s,]+)*$/,
      'must list domains, such as example.com,example.org',
    )
    .optional(),
  OIDC_ALLOWED_TENANTS: z
    .string()
    .regex(
      /^[\da-f-]{36}(\s*,\s*[\da-f-]{36})*$/i,
      'must list tenant ids (GUIDs), with commas between',
    )
    .optional(),
  OIDC_CREATE_ACCOUNTS: flag.default(true),
  OIDC_GROUPS_CLAIM: z.string().optional(),
  OIDC_LINE_MANAGER_CLAIM: z.string().optional(),
  OIDC_ATTRIBUTE_CLAIMS: z.string().optional(),
  OIDC_ACCESS_CLAIM: z.string().optional(),
  OIDC_ADMIN_VALUES: z.string().default('admin'),
  OIDC_MANAGER_VALUES: z.string().default('manager'),
  OIDC_AUDITOR_VALUES: z.string().default(''),
  DEMO: flag.optional(),
  LOG_LEVEL: z
    .enum(
      ['debug', 'info', 'warn', 'error', 'silent'],
      'must be debug, info, warn, error or silent',
    )
    .default('info'),
});
