import { noop } from 'es-toolkit';
import pg from 'pg';
import { logger } from '@/lib/platform/logging/logger';

const RETRY_MS = 500;

interface Subscription {
  channel: string;
  handler(payload: string): void;
  onReconnect?(): void;
}

/** A node's one LISTEN connection. The embedded database (no URL) has one node, and needs none. */
export class Listener {
  private readonly subscriptions = new Set<Subscription>();
  private connection?: pg.Client;
  private ready: Promise<unknown> = Promise.resolve();
  private retry?: NodeJS.Timeout;
  private isClosed = false;

  constructor(private readonly url: string | null) {}

  async subscribe(subscription: Subscription): Promise<() => void> {
    this.subscriptions.add(subscription);
    if (this.url) {
      // Should this fail, the connection ends, and the next one listens to every channel.
      this.ready = this.connection
        ? this.ready.then(() => this.listenTo([subscription])).catch(noop)
        : this.connect(this.url).catch(noop);
      await this.ready;
    }
    return () => void this.subscriptions.delete(subscription);
  }

  deliver(channel: string, payload: string): void {
    this.tellEach((each) => each.channel === channel && each.handler(payload));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.retry);
    await this.connection?.end();
  }

  private async connect(url: string): Promise<void> {
    const connection = new pg.Client({
      connectionString: url,
      application_name: 'baton listener',
      connectionTimeoutMillis: 10_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    });
    this.connection = connection;
    connection.on('error', (err) => logger.warn({ err }, 'listening connection lost'));
    connection.on('notification', ({ channel, payload }) => this.deliver(channel, payload ?? ''));
    connection.once('end', () => {
      if (!this.isClosed) this.retry = setTimeout(() => this.reconnect(url), RETRY_MS);
    });
    await connection.connect();
    await this.listenTo([...this.subscriptions]);
  }

  private reconnect(url: string): void {
    this.ready = this.connect(url).then(() => this.tellEach((each) => each.onReconnect?.()), noop);
  }

  private async listenTo(subscriptions: Subscription[]): Promise<void> {
    const statements = subscriptions.map(({ channel }) => `LISTEN ${pg.escapeIdentifier(channel)}`);
    await this.connection?.query(statements.join(';'));
  }

  private tellEach(tell: (subscription: Subscription) => unknown): void {
    for (const subscription of this.subscriptions) {
      try {
        tell(subscription);
      } catch (err) {
        logger.error({ channel: subscription.channel, err }, 'notification handler failed');
      }
    }
  }
}
