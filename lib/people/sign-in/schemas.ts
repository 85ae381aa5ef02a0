import { z } from 'zod';
import type { DemoAccount } from '@/lib/people/directory/demo-state';
import { email, named, password, userId } from '@/lib/people/directory/schemas';
import { directoryId, label, timestamp } from '@/lib/platform/requests/fields';

export const passwordChange = z.strictObject({
  currentPassword: z.string().max(1000),
  newPassword: password,
});
export type PasswordChange = z.infer<typeof passwordChange>;

export const firstAdmin = z.strictObject({
  token: z.string().max(200),
  id: userId,
  name: label,
  email: email.optional(),
  password: password.optional(),
});
export type FirstAdmin = z.infer<typeof firstAdmin>;

export interface SignInOptions {
  password: boolean;
  singleSignOn: { name: string | undefined } | null;
  canMail: boolean;
  needsSetup: boolean;
  demoAccounts: DemoAccount[];
}

const linkableRefusal = z.enum(['AccountExists', 'DemoAccount', 'NotInDirectory', 'UnusableId']);
export type LinkableRefusal = z.infer<typeof linkableRefusal>;

/** The password was right, and the second factor is missing or not. */
type CodeRefusal = `Code${'Needed' | 'Wrong' | 'Used' | 'Throttled' | 'Unreadable'}`;

/** Why a sign-in failed. It travels in the address of the sign-in page. */
export type SignInRefusal =
  'CredentialsSignin' | 'Throttled' | 'Deactivated' | CodeRefusal | LinkableRefusal;

export const refusedSignIn = z.object({
  id: z.string(),
  issuer: z.string(),
  subject: z.string(),
  username: z.string().nullable(),
  name: z.string().nullable(),
  email: z.string().nullable(),
  emailUnverified: z.boolean(),
  reason: z
    .enum([...linkableRefusal.options, 'SecondAccount'])
    .describe(
      'SecondAccount does get in, as `username`, but has claimed the address of `resembles`.',
    ),
  resembles: named.nullable(),
  at: timestamp,
});
export type RefusedSignIn = z.infer<typeof refusedSignIn>;

export const signInLink = z.strictObject({ userId: directoryId });
