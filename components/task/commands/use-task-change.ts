import { useApiMutation } from '@/components/client/api/use-api-mutation';

/** Wraps a dialog's request: the lists refresh afterwards, and the dialog shows any refusal. */
export function useTaskChange<Input, Answer>(
  send: (input: Input) => Promise<Answer>,
  success?: string,
): (input: Input) => Promise<Answer> {
  return useApiMutation(send, { invalidates: ['/tasks'], success, inlineError: true }).mutateAsync;
}
