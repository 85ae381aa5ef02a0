import type { JsonObject } from '@/engine/json';
import { hasCode, isRefusal } from '../api/api-error';
import { api } from '../api/client';
import { dropUnsent, keepUnsent, unsentKey } from './unsent';

export type SaveState = 'idle' | 'saving' | 'saved' | 'unsent';

const GATHER_MS = 600;
const RETRY_MS = 3000;
/** A browser lets a request outlive its page only if it is under 64 kB. */
const KEEPALIVE_CHARACTERS = 16_000;

/** Sends one person's draft of one task, in order. It carries on after the form has left the screen. */
export class DraftSaver {
  readonly key: string;
  private state: SaveState = 'idle';
  private waiting: JsonObject | null = null;
  private timer?: ReturnType<typeof setTimeout>;
  private lastSend = Promise.resolve();
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly author: string,
    private readonly taskId: string,
  ) {
    this.key = unsentKey(author, 'form', taskId);
  }

  readonly getState = (): SaveState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  readonly save = (values: JsonObject): void => {
    this.waiting = values;
    keepUnsent(this.key, values);
    if (this.state !== 'unsent') this.enter('saving');
    this.timer ??= setTimeout(this.flush, GATHER_MS);
  };

  readonly flush = (): Promise<void> => {
    clearTimeout(this.timer);
    this.timer = undefined;
    return (this.lastSend = this.lastSend.then(() => this.send()));
  };

  /** For when the task has closed. */
  forget(state: SaveState = 'idle'): void {
    this.waiting = null;
    dropUnsent(this.key);
    this.enter(state);
  }

  private async send(): Promise<void> {
    const values = this.waiting;
    if (!values) return;
    const keepalive = document.hidden && JSON.stringify(values).length < KEEPALIVE_CHARACTERS;
    try {
      await api.put(`/tasks/${this.taskId}/draft`, { values, author: this.author }, { keepalive });
      if (this.waiting === values) this.forget('saved');
    } catch (error) {
      if (hasCode(error, 'task_closed', 'not_found')) return this.forget();
      this.enter('unsent');
      const mayPass = !isRefusal(error) || hasCode(error, 'unauthenticated', 'rate_limited');
      if (mayPass) this.timer ??= setTimeout(this.flush, RETRY_MS);
    }
  }

  private enter(state: SaveState): void {
    this.state = state;
    for (const listener of this.listeners) listener();
  }
}

const savers = new Map<string, DraftSaver>();

export function saverFor(author: string, taskId: string): DraftSaver {
  const key = unsentKey(author, 'form', taskId);
  const saver = savers.get(key) ?? new DraftSaver(author, taskId);
  savers.set(key, saver);
  return saver;
}

/** Call before giving a task up, so that the next holder gets the last keystroke. */
export async function flushDrafts(): Promise<void> {
  await Promise.all([...savers.values()].map((saver) => saver.flush()));
}
