import type { Decision } from '../decisions/decision';
import type { FlowNode } from './definition';
import type { Sources } from './files/read-files';

export const decisionsIn = (sources: Sources): Decision[] =>
  sources.decisionFiles.flatMap(({ decisions }) => decisions);

/** The named decisions and all that they require, by id. */
export function withRequired(ids: string[], available: Decision[]): Record<string, Decision> {
  const byId = new Map(available.map((decision) => [decision.id, decision]));
  const wanted = new Set(ids);
  const found: [string, Decision][] = [];
  for (const id of wanted) {
    const decision = byId.get(id);
    if (decision) found.push([id, decision]);
    for (const required of decision?.requires ?? []) wanted.add(required);
  }
  return Object.fromEntries(found);
}

/** Only those that it may call, so that a change to another makes no new version of it. */
export function decisionsUsedBy(nodes: FlowNode[], sources: Sources): Record<string, Decision> {
  const available = decisionsIn(sources);
  const ids = nodes
    .filter((node) => node.kind === 'ruleTask')
    .flatMap(({ decisionId, further = [] }) =>
      decisionId.language === 'literal'
        ? [String(decisionId.value), ...further.map(({ id }) => id)]
        : available.map(({ id }) => id),
    );
  return withRequired(ids, available);
}
