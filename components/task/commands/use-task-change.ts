import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { useApiMutation } from '@/components/client/api/use-api-mutation';

export interface TaskDialogProps {
  task: TaskHeader;
  onClose: () => void;
}

/** Wraps a dialog's request: the lists refresh afterwards, and the dialog shows any refusal. */
export function useTaskChange<Input, Answer>(
  send: (input: Input) => Promise<Answer>,
  success?: string,
): (input: Input) => Promise<Answer> {
  return useApiMutation(send, { invalidates: ['/tasks'], success, inlineError: true }).mutateAsync;
}
