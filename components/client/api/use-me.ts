import { createContext, use } from 'react';

export interface Me {
  id: string;
  name: string;
  email: string | null;
  access: 'worker' | 'manager' | 'admin';
  groups: string[];
  timeZone: string | null;
  serverTimeZone: string;
  locale: string | null;
}

export const MeContext = createContext<Me | null>(null);

/** The signed-in person. Invalidate `/me` after changing them. */
export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error('useMe needs an AppFrame above it.');
  return me;
}
