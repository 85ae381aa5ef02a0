import { createContext, use } from 'react';
import type { AnswerOf } from '@/lib/api/route/contract';

export type Me = AnswerOf<'GET', '/me'>;

export const MeContext = createContext<Me | null>(null);

/** The signed-in person. Invalidate `/me` after changing them. */
export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error('useMe needs an AppFrame above it.');
  return me;
}
