import { listDemoAccounts } from '@/lib/people/directory/demo-state';
import { hasAdmin } from '@/lib/people/store/actor';
import { canMailNow } from '@/lib/people/store/password-links';
import { settings } from '@/lib/platform/settings/settings';
import type { SignInOptions } from './schemas';

export async function readSignInOptions(): Promise<SignInOptions> {
  const { PASSWORD_SIGN_IN, OIDC_ISSUER, OIDC_NAME } = settings();
  return {
    password: PASSWORD_SIGN_IN,
    singleSignOn: OIDC_ISSUER ? { name: OIDC_NAME } : null,
    canMail: await canMailNow(),
    needsSetup: !(await hasAdmin()),
    demoAccounts: await listDemoAccounts(),
  };
}
