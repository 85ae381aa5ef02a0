import { z } from 'zod';
import { flag } from '@/lib/platform/requests/fields';

export const eventsQuery = z.object({
  extras: flag
    .default(false)
    .describe(
      'Also send the events `other`, `started`, `notified` and `alive`, which the inbox uses.',
    ),
});

export type EventName = 'resync' | 'other' | 'started' | 'notified' | 'alive';
