import { z } from 'zod';
import type { DemoAccount } from '@/lib/demo/demo-state';
import { email, password, userId } from '@/lib/directory/schemas';
import { label } from '@/lib/http/fields';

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
  /** The name of the identity provider. */
  singleSignOn: string | null;
  needsSetup: boolean;
  demoAccounts: DemoAccount[];
}

/** Why a sign-in failed. It travels in the address of the sign-in page. */
export type SignInRefusal =
  'CredentialsSignin' | 'Throttled' | 'AccountExists' | 'Deactivated' | 'UnusableId';
