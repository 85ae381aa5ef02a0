import { listDemoAccounts } from '@/lib/demo/demo-state';
import { hasAdmin } from '@/lib/directory/has-admin';
import { settings } from '@/lib/settings/settings';
import type { SignInOptions } from './schemas';

export async function readSignInOptions(): Promise<SignInOptions> {
  const { PASSWORD_SIGN_IN, OIDC_ISSUER, OIDC_NAME } = settings();
  return {
    password: PASSWORD_SIGN_IN,
    singleSignOn: OIDC_ISSUER ? OIDC_NAME : null,
    needsSetup: !(await hasAdmin()),
    demoAccounts: await listDemoAccounts(),
  };
}
