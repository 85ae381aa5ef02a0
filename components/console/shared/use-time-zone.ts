import { useMe } from '@/components/client/api/use-me';

/** The person's own, else the browser's. */
export function useTimeZone(): string {
  return useMe().timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
}
