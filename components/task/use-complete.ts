import { useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import type { RefObject } from 'react';
import { toast } from 'sonner';
import type { TaskHeader } from '@/lib/tasks/schemas';
import { api } from '../api/client';
import { invalidatePaths } from '../api/query-client';
import { useMe } from '../api/use-me';
import { useSingleMutation } from '../api/use-single-mutation';
import { uploadsFinished } from '../attachments/file-hooks';
import { postComment } from '../comments/unposted-comment';
import { saverFor } from '../drafts/draft-saver';
import type { TaskFormHandle } from '../forms/task-form';
import { forgetTask } from './task-cache';
import { inTurn } from './use-holding';

/** Submits the form, claiming the task first if nobody holds it. Gives false if the form objects. */
export function useComplete(
  task: TaskHeader,
  form: RefObject<TaskFormHandle | null>,
): UseMutationResult<boolean, Error, void> {
  const client = useQueryClient();
  const me = useMe();
  return useSingleMutation({
    ...inTurn(task.id),
    mutationFn: async () => {
      await uploadsFinished(task.id);
      const outputs = form.current ? await form.current.submit() : {};
      if (!outputs) return false;
      await postComment(me.id, task.id);
      await api.post(`/tasks/${task.id}/complete`, { outputs, claim: task.holder === null });
      toast.success(`Completed “${task.name}”`, { description: task.summary });
      forgetTask(client, task.id);
      saverFor(me.id, task.id).forget();
      return true;
    },
    onSettled: (completed) => {
      if (completed !== false) void invalidatePaths(client, '/tasks', '/instances');
    },
  });
}
