import type { UseMutationResult } from '@tanstack/react-query';
import { useApiMutation } from '@/components/client/api/use-api-mutation';

/** Deliveries move by themselves, and no event tells of them. */
export const POLLED = { refetchInterval: 3000 };

export const DISTRIBUTION_PATHS = ['/distributors', '/deliveries'] as const;

/** With no `success` to announce, it belongs to a dialog, which shows any refusal. */
export function useDistributorChange<Input = void, Answer = unknown>(
  send: (input: Input) => Promise<Answer>,
  success?: string,
): UseMutationResult<Answer, Error, Input> {
  return useApiMutation(send, { invalidates: DISTRIBUTION_PATHS, success, inlineError: !success });
}
