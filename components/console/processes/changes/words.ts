import type { BatchHeader } from '@/lib/processes/instances/batches/schemas';

/** Each command as an order, and as what became of an instance. */
export const COMMANDS: Record<BatchHeader['command'], { verb: string; done: string }> = {
  migrate: { verb: 'Migrate', done: 'migrated' },
  move: { verb: 'Move', done: 'moved' },
  suspend: { verb: 'Suspend', done: 'suspended' },
  resume: { verb: 'Resume', done: 'resumed' },
  cancel: { verb: 'Cancel', done: 'cancelled' },
  retry: { verb: 'Retry', done: 'retried' },
};

export const EFFECTS = {
  suspend:
    'Tasks are offered to nobody and can’t be worked on. Jobs, timers and messages wait, in called processes too, until you resume.',
  resume: 'Tasks are offered again, and the timers and messages that have waited take effect now.',
  cancel:
    'Open tasks leave every inbox, held or not, and called processes stop too. This cannot be undone.',
  retry: 'Every failed step of each instance is tried again.',
  move: 'Tasks and jobs at the first step are withdrawn, with their drafts, and the second begins. Picking one step twice creates it afresh.',
};

interface Element {
  elementId: string;
  name: string | null;
}

/** As a select's options. A name that several have is followed by the id. */
export const asOptions = (elements: Element[]): [string, string][] =>
  elements.map(({ elementId, name }) => {
    const isShared = elements.some((other) => other.name === name && other.elementId !== elementId);
    return [elementId, name && isShared ? `${name} (${elementId})` : (name ?? elementId)];
  });
