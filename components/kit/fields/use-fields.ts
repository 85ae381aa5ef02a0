import type { Field } from '@/engine/tasks/fields/field';
import { useApiQuery } from '@/components/client/api/use-api-query';

const NONE: Field[] = [];

export const fieldsPath = (processId: string): `/processes/${string}/fields` =>
  `/processes/${encodeURIComponent(processId)}/fields`;

/** The fields that a process declares. None until they are known. */
export function useFields(processId: string | null | undefined): Field[] {
  const options = { enabled: Boolean(processId), staleTime: 60_000 };
  return useApiQuery(fieldsPath(processId ?? ''), {}, options).data?.fields ?? NONE;
}
