import type { Eligibility } from '@/engine/tasks/task';
import type { TaskHeader } from '@/lib/tasks/store/schemas';

export const SEND_TIMEOUT_MS = 10_000;

/** The first two are rule H2's `distribute` and `withdraw`. None holds a process variable. */
export type Message =
  | { type: 'task.distributed'; data: { task: TaskHeader; eligibility: Eligibility; url: string } }
  | { type: 'task.withdrawn'; data: { taskId: string; version: number } }
  | { type: 'mail'; data: { to: string; subject: string; text: string } }
  | { type: 'test'; data: Record<string, never> };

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
