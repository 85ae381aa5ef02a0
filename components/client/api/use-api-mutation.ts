import { useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { toast } from 'sonner';
import type { AnyPath } from '@/lib/api/route/contract';
import { invalidatePaths } from './query-client';
import { useSingleMutation } from './use-single-mutation';

interface ApiMutationOptions<Input, Answer> {
  /** Paths to refetch afterwards. */
  invalidates?: readonly AnyPath[];
  /** A toast. */
  success?: string | ((answer: Answer, input: Input) => string);
  /** Set where the caller shows the error, as `FormDialog` does; otherwise it is a toast. */
  inlineError?: boolean;
}

export function useApiMutation<Input = void, Answer = unknown>(
  send: (input: Input) => Promise<Answer>,
  { invalidates = [], success, inlineError }: ApiMutationOptions<Input, Answer> = {},
): UseMutationResult<Answer, Error, Input> {
  const client = useQueryClient();
  return useSingleMutation({
    mutationFn: (input: Input) => send(input),
    onSuccess: (answer, input) => {
      if (success) toast.success(typeof success === 'string' ? success : success(answer, input));
    },
    onError: (error) => {
      if (!inlineError) toast.error(error.message);
    },
    onSettled: () => void invalidatePaths(client, ...invalidates),
  });
}
