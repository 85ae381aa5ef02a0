import { useRef, useState } from 'react';
import type { JsonObject } from '@/engine/base/json';
import { useMe } from '@/components/client/api/use-me';
import { DAY } from '@/components/ui/format-time';
import { dropUnsent, keepUnsent, readUnsent, unsentKey } from '@/components/task/cases/unsent';

interface Typed {
  values: JsonObject | null;
  reference: string;
}

export interface StartDraft extends Typed {
  /** Whether the form began with something typed earlier. */
  restored: boolean;
  keep: (change: Partial<Typed>) => void;
  /** For when the process has started. */
  forget: () => void;
  discard: () => void;
}

const BLANK: Typed = { values: null, reference: '' };

/** After a day the server has dropped the files that an unsent start form points to. */
function readRecent(key: string): Typed | null {
  const unsent = readUnsent<Typed>(key);
  return unsent && Date.now() - unsent.typedAt < DAY ? unsent.value : null;
}

/** A start form has no task to hold its draft, so the browser keeps it. */
export function useStartDraft(processId: string): StartDraft {
  const key = unsentKey(useMe().id, 'start', processId);
  const [earlier, setEarlier] = useState(() => readRecent(key));
  const [reference, setReference] = useState(earlier?.reference ?? '');
  const typed = useRef(earlier ?? BLANK);

  return {
    restored: earlier !== null,
    values: earlier?.values ?? null,
    reference,
    keep(change) {
      typed.current = { ...typed.current, ...change };
      setReference(typed.current.reference);
      keepUnsent(key, typed.current);
    },
    forget: () => dropUnsent(key),
    discard() {
      typed.current = BLANK;
      setEarlier(null);
      setReference('');
      dropUnsent(key);
    },
  };
}
