export const DESTINATION_KINDS = ['held', 'offered', 'covered', 'stranded'] as const;

export interface Destination {
  /** `covered` is with a substitute, in place of the person who was meant. */
  kind: (typeof DESTINATION_KINDS)[number];
  /** Follows a task's name or a count: "to Ann Lee", "stranded. Nobody in…". */
  words: string;
}

export type DestinationCount = Destination & { count: number };

/** Adds up those that are alike: the worst first, then the most. */
export function countDestinations(all: (Destination & { count?: number })[]): DestinationCount[] {
  const counts = new Map<string, DestinationCount>();
  for (const { kind, words, count = 1 } of all)
    counts.set(words, { kind, words, count: count + (counts.get(words)?.count ?? 0) });
  const rank = ({ kind }: Destination): number => DESTINATION_KINDS.indexOf(kind);
  return [...counts.values()].sort((a, b) => rank(b) - rank(a) || b.count - a.count);
}
