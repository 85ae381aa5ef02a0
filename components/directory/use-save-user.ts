import type { UseMutationResult } from '@tanstack/react-query';
import type { User, UserFields } from '@/lib/directory/schemas';
import { api } from '../api/client';
import { useApiMutation } from '../api/use-api-mutation';
import { DIRECTORY_PATHS, userPath } from './paths';

export function useSaveUser(
  id: string,
  success: string,
): UseMutationResult<User, Error, UserFields> {
  return useApiMutation((fields: UserFields) => api.put<User>(userPath(id), fields), {
    invalidates: DIRECTORY_PATHS,
    success,
    inlineError: true,
  });
}
