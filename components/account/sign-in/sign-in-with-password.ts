import { signIn } from 'next-auth/react';
import type { SignInRefusal } from '@/lib/people/sign-in/schemas';

const REFUSALS: Record<SignInRefusal, string> = {
  CredentialsSignin: 'The username or password is wrong.',
  Throttled: 'Too many wrong passwords. Wait a minute, then try again.',
  AccountExists:
    'Somebody here already has your name or email address, and Baton can’t tell whether it is you. Ask an admin to link your sign-in, under People.',
  DemoAccount:
    'A demo account has your username or email address. Ask an admin to remove the demo.',
  NotInDirectory:
    'Baton does not know this account. If you should have access, ask an admin to link your sign-in, under People.',
  Deactivated: 'Your account has been deactivated. Ask an admin to restore it.',
  UnusableId:
    'Your identity provider sent no username that Baton can use. Ask an admin to link your sign-in, under People.',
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
