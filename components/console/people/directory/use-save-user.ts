import type { UseMutationResult } from '@tanstack/react-query';
import type { User, UserFields } from '@/lib/people/directory/schemas';
import { api } from '@/components/client/api/client';
import { useApiMutation } from '@/components/client/api/use-api-mutation';
import { DIRECTORY_PATHS, userPath } from '@/components/kit/navigation/paths';

export function useSaveUser(
  id: string,
  success: string,
): UseMutationResult<User, Error, UserFields> {
  return useApiMutation((fields: UserFields) => api.put(userPath(id), fields), {
    invalidates: DIRECTORY_PATHS,
    success,
    inlineError: true,
  });
}
