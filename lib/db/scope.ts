import { AsyncLocalStorage } from 'node:async_hooks';
import type pg from 'pg';
import { singleton } from '@/lib/singleton';
import type { Binding } from './prisma-binding';

/** What a transaction and its savepoints share. */
export interface Session {
  connection: pg.PoolClient;
  isOpen: boolean;
  prisma?: Binding;
}

/** A transaction, or a savepoint in one. */
export interface Scope {
  session: Session;
  afterCommit: (() => unknown)[];
  /** Settles when the latest savepoint in this scope has ended. */
  lastSavepoint?: Promise<unknown>;
}

export const scopes = singleton('scopes', () => new AsyncLocalStorage<Scope>());

/** A timer or promise made in a transaction can outlive it, and is then outside it. */
export function currentScope(): Scope | undefined {
  const scope = scopes.getStore();
  return scope?.session.isOpen ? scope : undefined;
}
