import type { Command } from '@/engine/runtime/core/commands';
import type { Broadcast, Opened } from '@/engine/runtime/core/effects';
import type { Instance } from '@/lib/processes/store/load-instance';

export interface Address extends Pick<Broadcast, 'kind' | 'name' | 'correlationKey'> {
  /** The only instance that it may reach. Without a key, it then fits any wait of its name. */
  instanceId?: string | null;
  /** The instance that throws it. */
  senderId?: string | null;
  ttlMs?: number;
  messageId?: string | null;
}

export interface Envelope extends Broadcast, Address {
  /** Who starts the instances that it starts. */
  sentBy: string | null;
}

export interface Start {
  /** The definition's. */
  id: string;
  startEvent: string;
  processId: string;
  isZeebe: boolean;
}

export type MessageWait = Pick<Address, 'name' | 'correlationKey'>;

/** What remains to be done once a step's own rows are written. Each may give further ones. */
export type FollowUp =
  | { type: 'command'; instanceId: string; command: Command }
  /** A called instance's end, error or escalation, on its way to the caller. */
  | { type: 'answer'; instanceId: string; command: Command }
  /** `steps` is how often the cascade had changed the parent when it asked. */
  | { type: 'call'; parent: Instance; call: Opened<'call'>; steps: number }
  | { type: 'cancelCalls'; instanceId: string; keys: string[]; prefixes: string[] }
  | { type: 'deliver'; instanceId: string; envelope: Envelope }
  | { type: 'resume'; instanceId: string; envelope: Envelope }
  | { type: 'start'; start: Start; envelope: Envelope }
  | { type: 'takeKept'; instanceId: string; taker: Taker; waits: MessageWait[] }
  | { type: 'startNextKept'; instanceId: string; processId: string; startKey: string };

export type Taker = Pick<Start, 'processId' | 'isZeebe'>;

export type FollowUpOf<Type> = Extract<FollowUp, { type: Type }>;
