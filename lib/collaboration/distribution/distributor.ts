import type { Message } from '@/lib/collaboration/store/deliveries';

export const SEND_TIMEOUT_MS = 10_000;

export interface Envelope {
  /** The same on every attempt. */
  messageId: string;
  createdAt: string;
  message: Message;
}

/** A way to carry messages out of Baton. To have one tried again, throw what an admin should read. */
export type Distributor<Target> = (
  envelope: Envelope,
  target: Target,
  secret: string | null,
) => Promise<void>;
