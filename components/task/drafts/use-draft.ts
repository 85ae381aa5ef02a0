import { useQueryClient } from '@tanstack/react-query';
import { once } from 'es-toolkit';
import { useEffect, useState, useSyncExternalStore } from 'react';
import type { JsonObject } from '@/engine/base/json';
import type { TaskHeader } from '@/lib/tasks/store/schemas';
import { apiKey, useApiQuery } from '@/components/client/api/use-api-query';
import { useMe } from '@/components/client/api/use-me';
import { flushDrafts, saverFor, type SaverView } from './draft-saver';
import { dropOldUnsent } from '@/components/task/cases/unsent';
import { preloaded } from './preload';

export interface TaskDraft extends SaverView {
  /** Until then the form waits: typing into it would overwrite a draft that has not been seen. */
  ready: boolean;
  /** Why it is not ready. */
  error: Error | null;
  retry: () => void;
  values: JsonObject | null;
  /** The name of the earlier holder who left it, until it is typed over. */
  from: string | null;
  save: (values: JsonObject) => void;
  keepOwn: () => void;
  /** Gives up what was typed here. `values` are then the newer draft's. */
  takeNewer: () => void;
}

const prepareBrowser = once(() => {
  dropOldUnsent();
  document.addEventListener('visibilitychange', flushDrafts);
});

/** A task's draft, for somebody who can work on it. Key the component by the task's id. */
export function useDraft(task: Pick<TaskHeader, 'id' | 'status'>, enabled: boolean): TaskDraft {
  const me = useMe();
  const client = useQueryClient();
  const saver = saverFor(me.id, task.id);
  const view = useSyncExternalStore(saver.subscribe, saver.getView, saver.getView);
  const path = `/tasks/${task.id}/draft` as const;
  const {
    data: stored,
    error,
    refetch,
  } = useApiQuery(path, {}, { enabled, gcTime: 0, initialData: preloaded(path) });
  // Until there is typing of the person's own, the form follows the stored draft.
  const [own, setOwn] = useState(() => saver.rescue());
  const hasOwn = own !== null;

  useEffect(() => {
    prepareBrowser();
    if (!enabled || stored === undefined) return;
    if (hasOwn) saver.compareWith(stored);
    else saver.startFrom(stored);
  }, [saver, enabled, stored, hasOwn]);

  useEffect(() => {
    if (task.status !== 'open') saver.forget();
    else if (enabled) void saver.flush();
    return () => void saver.flush();
  }, [saver, task.status, enabled]);

  return {
    ...view,
    ready: stored !== undefined || !enabled,
    error,
    retry: refetch,
    values: enabled ? (own ?? stored?.values ?? null) : null,
    from: !hasOwn && stored && stored.author !== me.id ? stored.authorName : null,
    save(values) {
      setOwn((first) => first ?? values);
      saver.save(values);
    },
    keepOwn: saver.overrule,
    takeNewer() {
      client.setQueryData(apiKey(path), view.newer);
      saver.forget();
      setOwn(null);
    },
  };
}
