import { useEffect, useState } from 'react';
import { useDebouncedCallback } from 'use-debounce';
import { useCommands } from '@/components/kit/commands/registry';

const GRACE_MS = 700;
const OF_COMPLETING = ['Control', 'Meta', 'Enter'];

/**
 * The moment after a task is finished, when a click or Ctrl+Enter is still meant for that task and
 * not for the one that has taken its place. It lasts while they keep coming, and any other key ends it.
 */
export function useGrace(): { isOn: boolean; start: () => void } {
  const [isOn, setOn] = useState(false);
  const endLater = useDebouncedCallback(() => setOn(false), GRACE_MS);
  function start(): void {
    setOn(true);
    endLater();
  }
  useCommands({ complete: isOn && start }, 3);
  useEffect(() => {
    if (!isOn) return;
    const stop = new AbortController();
    const end = (event: Event): unknown =>
      OF_COMPLETING.includes((event as KeyboardEvent).key) || setOn(false);
    for (const type of ['keydown', 'input'])
      addEventListener(type, end, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, [isOn]);
  return { isOn, start };
}
