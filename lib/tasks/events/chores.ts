import type { Chore } from '@/lib/platform/chores/chore';
import { hub } from './hub';
import { frame } from './subscribers';

export const chores: Chore[] = [
  { name: 'recheck-event-streams', everyMs: 1000, run: () => hub().takeTurn() },
  {
    // Proxies close a silent connection, and a session expires without any write.
    name: 'keep-event-streams-alive',
    everyMs: 25_000,
    async run(): Promise<void> {
      for (const subscriber of hub().subscribers.all()) {
        subscriber.revision = undefined;
        subscriber.send(subscriber.extras ? frame('alive') : ':\n\n');
      }
      await hub().takeTurn();
    },
  },
];
