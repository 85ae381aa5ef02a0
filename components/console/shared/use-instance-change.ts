import { useApiMutation } from '@/components/client/api/use-api-mutation';

const MOVED_WITH_AN_INSTANCE = [
  '/instances',
  '/incidents',
  '/jobs',
  '/messages',
  '/tasks',
  '/audit',
] as const;

/** Wraps a dialog's request that moves a process on. The dialog shows any refusal. */
export function useInstanceChange<Input, Answer>(
  send: (input: Input) => Promise<Answer>,
  success?: string,
): (input: Input) => Promise<Answer> {
  return useApiMutation(send, { invalidates: MOVED_WITH_AN_INSTANCE, success, inlineError: true })
    .mutateAsync;
}
