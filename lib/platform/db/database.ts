import type pg from 'pg';
import { singleton } from '@/lib/platform/basics/singleton';

export interface Database {
  pool: pg.Pool;
  /** The PostgreSQL server's address, or null for the embedded database. */
  url: string | null;
  close(): Promise<void>;
}

export const opened = singleton('database', (): { database?: Database } => ({}));

export function database(): Database {
  if (!opened.database) throw new Error('The database is not open: call openDatabase first.');
  return opened.database;
}

export function isEmbedded(): boolean {
  return database().url === null;
}

export const isClosed = (): boolean => opened.database?.pool.ending ?? true;
