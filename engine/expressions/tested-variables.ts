import { uniq } from 'es-toolkit';
import type { Json } from '../base/json';
import type { Expression } from './core/expression';
import { feelProbes } from './feel/probes';
import type { Probe } from './core/outcome';
import { parseSimple } from './simple/parse-simple';
import { simpleProbes } from './simple/probes';

export interface TestedVariable {
  name: string;
  /** What it is compared with, null aside. */
  literals: Json[];
  kind: 'boolean' | 'string' | 'number' | 'unknown';
}

/** The variables that a condition tests as a whole; not those that it only looks into. */
export function testedVariables(expression: Expression): TestedVariable[] {
  const probes = probesOf(expression);
  return uniq(probes.map(({ name }) => name)).map((name) => {
    const own = probes.filter((probe) => probe.name === name);
    const literals = uniq(own.flatMap((probe) => probe.literals)).filter((value) => value !== null);
    const kinds = new Set<string>(literals.map((value) => typeof value));
    if (own.some((probe) => probe.isTruthTest)) kinds.add('boolean');
    const kind = kinds.size === 1 ? ([...kinds][0] as TestedVariable['kind']) : 'unknown';
    return { name, literals, kind };
  });
}

function probesOf(expression: Expression): Probe[] {
  if (expression.language === 'literal' || expression.language === 'broken') return [];
  if (expression.language === 'feel') return feelProbes(expression);
  return simpleProbes(parseSimple(expression.source, expression.language));
}
