import { useMemo } from 'react';
import { ownValue } from '@/engine/base/json';
import type { LabelledField } from '@/engine/tasks/fields/field';
import { useApiQuery } from '@/components/client/api/use-api-query';

export const fieldsPath = (processId: string): `/processes/${string}/fields` =>
  `/processes/${encodeURIComponent(processId)}/fields`;

/** The fields that a process declares. None until they are known. */
export function useFields(processId: string | null | undefined): LabelledField[] {
  const options = { enabled: Boolean(processId), staleTime: 60_000 };
  const { data } = useApiQuery(fieldsPath(processId ?? ''), { options: true }, options);
  return useMemo(
    () =>
      (data?.fields ?? []).map((field) => ({
        ...field,
        options: ownValue(data?.options ?? {}, field.name),
      })),
    [data],
  );
}
