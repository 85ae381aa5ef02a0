'use client';

import { useMutation } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import { signIn } from 'next-auth/react';
import { useRef, useState, type ReactNode } from 'react';
import type { SignInOptions } from '@/lib/people/sign-in/schemas';
import { Button, ButtonLink } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { t } from '@/components/ui/language';
import { Notice } from '@/components/ui/notice';
import { AuthCard } from './auth-card';
import { CodeStep } from './code-step';
import { DemoAccounts } from './demo-accounts';
import { describeRefusal, signInWithPassword } from './sign-in-with-password';

interface SignInScreenProps {
  options: SignInOptions;
  next: string;
  /** Why single sign-on sent the person back. */
  refusal?: string;
}

export function SignInScreen({ options, next, refusal }: SignInScreenProps): ReactNode {
  const [chosen, setChosen] = useState('');
  const username = useRef<HTMLInputElement>(null);
  const password = useRef<HTMLInputElement>(null);
  const singleSignOn = useMutation({ mutationFn: () => signIn('oidc', { callbackUrl: next }) });
  const submit = useMutation({
    mutationFn: () =>
      signInWithPassword(
        { username: username.current?.value ?? '', password: password.current?.value ?? '' },
        next,
      ),
    onError: () => password.current?.select(),
  });
  const error = submit.isIdle ? refusal && describeRefusal(refusal) : submit.error?.message;

  function choose(id: string): void {
    setChosen(id);
    if (username.current) username.current.value = id;
    password.current?.focus();
  }

  if (submit.data) return <CodeStep credentials={submit.data} next={next} />;
  const demo = options.password && options.demoAccounts.length > 0 && (
    <DemoAccounts accounts={options.demoAccounts} chosen={chosen} onChoose={choose} />
  );
  return (
    <AuthCard title={t('Sign in')} aside={demo}>
      {options.needsSetup && (
        <Notice tone="info">
          {t('Nobody is an admin yet. Open the link that Baton printed when it started.')}
        </Notice>
      )}
      {error && <Notice tone="danger">{error}</Notice>}
      {options.singleSignOn && (
        <Button
          variant={options.password ? 'secondary' : 'primary'}
          icon={KeyRound}
          busy={singleSignOn.isPending}
          onClick={() => singleSignOn.mutate()}
        >
          {options.singleSignOn.name
            ? t('Continue with {singleSignOn}', { singleSignOn: options.singleSignOn.name })
            : t('Continue with single sign-on')}
        </Button>
      )}
      {options.singleSignOn && options.password && (
        <p className="flex items-center gap-3 text-xs text-muted before:grow before:border-t after:grow after:border-t">
          {t('or')}
        </p>
      )}
      {options.password && (
        <form
          method="post"
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            submit.mutate();
          }}
        >
          <Field label={t('Username or email')}>
            <Input
              ref={username}
              name="username"
              required
              autoFocus
              autoComplete="username"
              autoCapitalize="none"
              spellCheck={false}
              onChange={() => setChosen('')}
            />
          </Field>
          <Field label={t('Password')}>
            <Input
              ref={password}
              name="password"
              type="password"
              required
              autoComplete="current-password"
            />
          </Field>
          <Button type="submit" variant="primary" busy={submit.isPending || submit.isSuccess}>
            {t('Sign in')}
          </Button>
          <ButtonLink variant="ghost" href="/forgot-password" prefetch={false}>
            {t('Forgotten your password?')}
          </ButtonLink>
        </form>
      )}
    </AuthCard>
  );
}
