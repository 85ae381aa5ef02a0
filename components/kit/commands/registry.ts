import { useLayoutEffect } from 'react';
import { COMMANDS, type CommandId } from './catalogue';

/** Its own `label` stands in for the catalogue's. */
type Handler = (() => unknown) & { label?: string };

/** A command that is missing or false is not available just now. */
export type Handlers = Partial<Record<CommandId, Handler | false | null>>;

interface Source {
  rank: number;
  handlers: Handlers;
}

const sources = new Set<Source>();

/** Offers these commands while the component is mounted. Where two offer one, the higher rank wins. */
export function useCommands(handlers: Handlers, rank = 0): void {
  useLayoutEffect(() => {
    const source = { rank, handlers };
    sources.add(source);
    return () => void sources.delete(source);
  });
}

export function availableCommands(): { id: CommandId; run: Handler }[] {
  const ranked = [...sources].sort((a, b) => b.rank - a.rank).map((source) => source.handlers);
  return (Object.keys(COMMANDS) as CommandId[]).flatMap((id) => {
    const run = ranked.find((handlers) => handlers[id])?.[id];
    return run ? [{ id, run }] : [];
  });
}

export function runCommand(id: CommandId): void {
  availableCommands()
    .find((command) => command.id === id)
    ?.run();
}
