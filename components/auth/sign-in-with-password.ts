import { signIn } from 'next-auth/react';
import type { SignInRefusal } from '@/lib/auth/schemas';

const REFUSALS: Record<SignInRefusal, string> = {
  CredentialsSignin: 'The username or password is wrong.',
  Throttled: 'Too many wrong passwords. Wait a minute, then try again.',
  AccountExists:
    'Another account here already has your username. If it is yours, ask an admin to give it the email address that your identity provider has verified.',
  Deactivated: 'Your account has been deactivated. Ask an admin to restore it.',
  UnusableId:
    'Your identity provider sent no username that Baton can use. Ask an admin to check OIDC_ID_CLAIM.',
};

export function describeRefusal(code: string): string {
  return Object.hasOwn(REFUSALS, code)
    ? REFUSALS[code as SignInRefusal]
    : 'Signing in did not work. Try again; if it keeps failing, the server’s log has the cause.';
}

export async function signInWithPassword(
  username: string,
  password: string,
  next: string,
): Promise<void> {
  const answer = await signIn('password', {
    username,
    password,
    redirect: false,
    callbackUrl: next,
  }).catch(() => undefined);
  if (!answer?.ok || answer.error) throw new Error(describeRefusal(answer?.error ?? ''));
  location.replace(next);
}
