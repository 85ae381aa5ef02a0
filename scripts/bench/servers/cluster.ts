import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { migrate } from '@/lib/platform/db/migrate';
import { closeDatabase, openDatabase } from '@/lib/platform/db/open-database';
import { seedBacklog } from '../backlog/seed-backlog';
import { CLIENTS } from '../support/fixtures';
import { progress } from '../support/measure';
import { scale } from '../support/scale';

/** Memory to suit the large data set. Durability and the planner are as PostgreSQL ships them. */
const OPTIONS = '-c shared_buffers=4GB -c maintenance_work_mem=1GB -c max_wal_size=8GB';

export type Backlog = 'small' | 'large';

/** Makes this process's `lib/` use that database while `work` runs. */
export async function inDatabase<Value>(url: string, work: () => Promise<Value>): Promise<Value> {
  await openDatabase({ DATABASE_URL: url, DATA_DIR: '', DATABASE_POOL_SIZE: CLIENTS });
  try {
    await migrate();
    return await work();
  } finally {
    await closeDatabase();
  }
}

/** The benchmark's own PostgreSQL. */
export class Cluster {
  private readonly url: string;

  constructor(readonly folder: string) {
    this.url = this.control('start');
  }

  /** The address of an empty database, in place of the last one. */
  async scratch(): Promise<string> {
    await this.ask('DROP DATABASE IF EXISTS scratch WITH (FORCE)');
    await this.ask('CREATE DATABASE scratch');
    return this.urlOf('scratch');
  }

  /** The address of a data set, which is seeded unless an earlier run left it. */
  async backlog(backlog: Backlog): Promise<string> {
    const size = backlog === 'small' ? 10_000 : scale.size;
    const name = `${backlog}_${size}`;
    const found = await this.ask(`SELECT FROM pg_database WHERE datname = '${name}'`);
    if (found.length === 0) {
      progress(`seeding ${size.toLocaleString('en')} open tasks`);
      const url = await this.scratch();
      await inDatabase(url, () => seedBacklog(url, size));
      await this.ask(`ALTER DATABASE scratch RENAME TO ${name}`);
      await this.ask('CHECKPOINT');
    }
    return this.urlOf(name);
  }

  /** Keeps PostgreSQL from tidying up while `work` runs. What it puts off falls in Baton's turns. */
  async idleDuring<Value>(work: () => Promise<Value>): Promise<Value> {
    await this.ask('ALTER SYSTEM SET autovacuum = off');
    await this.ask('SELECT pg_reload_conf()');
    try {
      const workers = "SELECT FROM pg_stat_activity WHERE backend_type = 'autovacuum worker'";
      while ((await this.ask(workers)).length > 0) await sleep(200);
      return await work();
    } finally {
      await this.ask('ALTER SYSTEM RESET autovacuum');
      await this.ask('SELECT pg_reload_conf()');
    }
  }

  async ask<Row>(sql: string, url = this.url): Promise<Row[]> {
    const client = new pg.Client(url);
    await client.connect();
    return (await client.query(sql).finally(() => client.end())).rows;
  }

  /** Synchronous, so that it can run as the process exits. */
  stop({ keepData }: { keepData: boolean }): void {
    this.control(keepData ? 'crash' : 'stop');
  }

  private urlOf(database: string): string {
    return Object.assign(new URL(this.url), { pathname: database }).href;
  }

  private control(action: string): string {
    return execFileSync(
      'scripts/database/postgres.sh',
      [action, path.join(this.folder, 'postgres')],
      {
        env: { ...process.env, POSTGRES_OPTIONS: OPTIONS },
        encoding: 'utf8',
      },
    ).trim();
  }
}
