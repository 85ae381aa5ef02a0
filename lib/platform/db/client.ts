import type { PrismaClient } from './generated/client';
import { bind, pooledClient } from './prisma-binding';
import { currentScope } from './scope';

export type Db = Omit<PrismaClient, '$transaction' | '$connect' | '$disconnect'>;

/** The Prisma client: the surrounding transaction's, if there is one. Don't keep it. */
export function db(): Db {
  const session = currentScope()?.session;
  if (!session) return pooledClient();
  return (session.prisma ??= bind(session.connection)).client;
}
