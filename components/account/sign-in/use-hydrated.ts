import { noop } from 'es-toolkit';
import { useSyncExternalStore } from 'react';

/** False while a form that the server drew has no script behind it, and can't be sent. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    () => noop,
    () => true,
    () => false,
  );
}
