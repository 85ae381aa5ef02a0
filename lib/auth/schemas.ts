import { z } from 'zod';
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

export const signInOptions = z.object({
  password: z.boolean(),
  singleSignOn: z.string().nullable().describe('The name of the identity provider.'),
  needsSetup: z.boolean(),
  demoAccounts: z.array(z.object({ id: z.string(), name: z.string(), job: z.string(), access: z.string() })),
});
export type SignInOptions = z.infer<typeof signInOptions>;

/** Why a sign-in failed. It travels in the address of the sign-in page. */
export type SignInRefusal = 'CredentialsSignin' | 'Throttled' | 'AccountExists' | 'Deactivated' | 'UnusableId';
