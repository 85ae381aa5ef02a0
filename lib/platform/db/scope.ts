import { AsyncLocalStorage } from 'node:async_hooks';
import type pg from 'pg';
import { singleton } from '@/lib/platform/basics/singleton';
import type { Binding } from './prisma-binding';

/** What a transaction and its savepoints share. */
export interface Session {
  connection: pg.PoolClient;
  state: 'open' | 'finished' | 'failed';
  prisma?: Binding;
  /** The lines at whose front it stands. */
  places: Set<string>;
  /** The first error of a write that nothing waited for. */
  failure?: Error;
}

/** A transaction, or a savepoint in one. */
export interface Scope {
  session: Session;
  /** Its work may fail and the transaction go on, so it has to hear of each write's error. */
  failsAlone: boolean;
  /** The savepoints directly in it stand for whole transactions: see `envelope`. */
  isEnvelope?: boolean;
  afterCommit: (() => unknown)[];
  /** Settles when the latest savepoint in this scope has ended. */
  lastSavepoint?: Promise<unknown>;
}

export const scopes = singleton('scopes', () => new AsyncLocalStorage<Scope>());

/**
 * A promise made in a transaction can outlive it. After a commit it is simply outside; after a
 * failure it is a branch of the failed work, whose writes must not commit by themselves.
 */
export function currentScope(): Scope | undefined {
  const scope = scopes.getStore();
  if (scope?.session.state === 'failed') throw new Error('The surrounding transaction failed.');
  return scope?.session.state === 'open' ? scope : undefined;
}
