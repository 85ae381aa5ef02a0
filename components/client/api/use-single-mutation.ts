import {
  useMutation,
  type UseMutationOptions,
  type UseMutationResult,
} from '@tanstack/react-query';
import { isEqual, noop } from 'es-toolkit';
import { useRef } from 'react';

/** `useMutation`, but a repeat of the call under way joins it. `isPending` is a render too late for that. */
export function useSingleMutation<Answer, Input = void>(
  options: UseMutationOptions<Answer, Error, Input>,
): UseMutationResult<Answer, Error, Input> {
  const mutation = useMutation(options);
  const underWay = useRef<{ input: unknown; answer: Promise<Answer> }>(null);

  const mutateAsync: typeof mutation.mutateAsync = (...call) => {
    const input = call[0] instanceof FormData ? [...call[0]] : call[0];
    if (underWay.current && isEqual(underWay.current.input, input)) return underWay.current.answer;
    const answer = mutation.mutateAsync(...call).finally(() => {
      if (underWay.current?.answer === answer) underWay.current = null;
    });
    underWay.current = { input, answer };
    return answer;
  };
  return { ...mutation, mutateAsync, mutate: (...call) => void mutateAsync(...call).catch(noop) };
}
