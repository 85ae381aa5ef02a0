import { once } from 'es-toolkit';
import { useEffect, useState, useSyncExternalStore } from 'react';
import type { JsonObject } from '@/engine/json';
import type { Draft } from '@/lib/drafts/schemas';
import type { TaskHeader } from '@/lib/tasks/schemas';
import { useApiQuery } from '../api/use-api-query';
import { useMe } from '../api/use-me';
import { flushDrafts, saverFor, type SaveState } from './draft-saver';
import { dropOldUnsent, dropUnsent, readUnsent } from './unsent';

/** The browser's clock may be behind the server's. */
const CLOCK_LEEWAY_MS = 60_000;

export interface TaskDraft {
  /** Until then the form waits: typing into it would overwrite a draft that has not been seen. */
  ready: boolean;
  /** Why it is not ready. */
  error: Error | null;
  retry: () => void;
  values: JsonObject | null;
  /** The name of the earlier holder who left it, until it is typed over. */
  from: string | null;
  state: SaveState;
  save: (values: JsonObject) => void;
  /** Gives up what has not been sent, in favour of `values`. */
  dropOwn: () => void;
}

const prepareBrowser = once(() => {
  dropOldUnsent();
  document.addEventListener('visibilitychange', flushDrafts);
});

/** A task's draft, for somebody who can work on it. Key the component by the task's id. */
export function useDraft(task: Pick<TaskHeader, 'id' | 'status'>, enabled: boolean): TaskDraft {
  const me = useMe();
  const saver = saverFor(me.id, task.id);
  const state = useSyncExternalStore(saver.subscribe, saver.getState, saver.getState);
  const [unsent] = useState(() => readUnsent<JsonObject>(saver.key));
  const {
    data: stored,
    error,
    refetch,
  } = useApiQuery<Draft | null>(`/tasks/${task.id}/draft`, {}, { enabled, gcTime: 0 });

  const [typedOver, setTypedOver] = useState<string>();
  const isLoaded = stored !== undefined;
  const isSuperseded =
    !!stored && Date.parse(stored.updatedAt) > (unsent?.typedAt ?? 0) + CLOCK_LEEWAY_MS;
  const rescued = unsent && !isSuperseded ? unsent.value : null;
  const isInherited = !!stored && stored.author !== me.id && stored.updatedAt !== typedOver;

  useEffect(() => {
    prepareBrowser();
    if (!enabled || !isLoaded || saver.getState() !== 'idle') return;
    if (rescued) saver.save(rescued);
    else dropUnsent(saver.key);
  }, [saver, enabled, isLoaded, rescued]);

  useEffect(() => {
    if (task.status !== 'open') saver.forget();
    return () => void saver.flush();
  }, [saver, task.status]);

  return {
    ready: isLoaded || !enabled,
    error,
    retry: refetch,
    values: enabled ? (rescued ?? stored?.values ?? null) : null,
    from: isInherited && !rescued ? stored.authorName : null,
    state: state === 'idle' && stored ? 'saved' : state,
    save(values) {
      setTypedOver(stored?.updatedAt);
      saver.save(values);
    },
    dropOwn: () => saver.forget(),
  };
}
