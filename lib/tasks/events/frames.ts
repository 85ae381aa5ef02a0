import type { EventName } from './schemas';

/** One server-sent event. A task that is in the caller's views goes without a name. */
export const frame = (name: EventName | null, data: object = {}): string =>
  `${name ? `event: ${name}\n` : ''}data: ${JSON.stringify(data)}\n\n`;

export const RESYNC = frame('resync');
