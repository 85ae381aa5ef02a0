import type { Bound } from '@/engine/runtime/core/state';
import { query } from '@/lib/platform/db/query';

const OWN = '(SELECT deployment_id FROM definitions own WHERE own.id = $2)';

/** The row, if any, that a definition is bound to among the versions that `select` gives for a key. */
export function findBound<Row>(
  { select, tag }: { select: string; tag: string },
  key: string,
  { to, value }: Bound,
  definitionId: string | null,
): Promise<Row[]> {
  const choice = {
    latest: 'ORDER BY version DESC',
    version: 'AND version::text = $2',
    tag: `AND ${tag} = $2 ORDER BY version DESC`,
    // What a deployment left out or unchanged has the row of an earlier one, else the first later.
    deployment: `ORDER BY deployment_id > ${OWN}, abs(deployment_id - ${OWN})`,
  }[to];
  return query(
    `${select} ${choice} LIMIT 1`,
    to === 'latest' ? [key] : [key, value ?? definitionId],
  );
}
