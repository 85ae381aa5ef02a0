import { uniq } from 'es-toolkit';
import type { Decision } from './decision';
import type { DmnFile } from './dmn-file';

const MAX_DECISIONS = 1_000;

/** Checks what a file's decisions require, and adds what those read to each one's `reads`. */
export function linkDecisions(decisions: Decision[], { errors, warnings }: DmnFile): Decision[] {
  if (decisions.length > MAX_DECISIONS) {
    errors.push({
      elementId: null,
      message: `The file has more than ${MAX_DECISIONS} decisions. Split it.`,
    });
    return [];
  }
  const byId = new Map(decisions.map((decision) => [decision.id, decision]));
  return decisions.map((decision) => {
    const report = (message: string): void =>
      void warnings.push({ elementId: decision.id, message });
    if (!decision.id || byId.get(decision.id) !== decision)
      errors.push({ elementId: decision.id, message: 'Give each decision an id of its own.' });
    for (const id of decision.requires.filter((required) => !byId.has(required))) {
      report(
        `The decision requires "${id}", which is not in this file, and fails if it is reached. Add it.`,
      );
    }

    const required = new Set(decision.requires);
    for (const id of required) byId.get(id)?.requires.forEach((next) => required.add(next));
    if (required.has(decision.id))
      report(
        'The decision requires itself, directly or through others, and fails if it is reached. Break the cycle.',
      );

    const inherited = [...required].flatMap((id) => byId.get(id)?.reads ?? []);
    return { ...decision, reads: uniq([...decision.reads, ...inherited]) };
  });
}
