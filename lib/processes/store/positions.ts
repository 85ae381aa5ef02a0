// Where the tokens of `instances i` are. Those inside the items of a loop are in its parts.
import { compact } from 'es-toolkit';
import type { Parameters } from '@/lib/platform/db/parameters';
import { HAS_INCIDENT, IS_SUSPENDED } from './instances';

const IN_ITEMS = String.raw`SELECT unnest(elements_inside(value)) FROM instance_parts
  WHERE instance_id = i.id AND key ~ 'i\d+\.$'`;

export interface Position {
  version?: number | null;
  elementId?: string | null;
  hasIncident?: boolean | null;
  suspended?: boolean | null;
}

/** Conditions on `instances i` and `definitions d`. */
export function positionConditions(
  { version, elementId, hasIncident, suspended }: Position,
  parameters: Parameters,
): string[] {
  const element = elementId && parameters.add(elementId, 'text');
  return compact([
    version && `d.version = ${parameters.add(version, 'bigint')}`,
    element &&
      `i.status = 'active' AND (${element} = ANY (i.current_elements) OR ${element} IN (${IN_ITEMS}))`,
    hasIncident != null && `${hasIncident ? '' : 'NOT '}${HAS_INCIDENT}`,
    suspended != null && `${suspended ? '' : 'NOT '}(${IS_SUSPENDED})`,
  ]);
}

export const WAITING_BY_ELEMENT = `SELECT element AS "elementId", count(*)::int AS waiting
  FROM instances i, LATERAL (SELECT unnest(i.current_elements) UNION ${IN_ITEMS}) at (element)
  WHERE i.definition_id = $1 AND i.status = 'active' GROUP BY 1`;

export const runningByVersion = (within: string, processId: string): string => `
  SELECT d.id, d.version, running FROM definitions d, LATERAL (
    SELECT count(*)::int AS running FROM instances i
    WHERE i.definition_id = d.id AND i.status = 'active' AND ${within}
  ) counted WHERE d.process_id = ${processId} AND running > 0 ORDER BY d.version DESC`;
