import { query } from '@/lib/platform/db/query';
import { rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page, type PageQuery } from '@/lib/platform/requests/paging';
import { Problem } from '@/lib/platform/requests/problem';
import type { DeploymentDetail, DeploymentSummary } from './schemas';

const listOf = (table: string, fields: string): string =>
  `(SELECT coalesce(json_agg(json_build_object(${fields}) ORDER BY id), '[]')
    FROM ${table} WHERE deployment_id = p.id)`;

const COLUMNS = `
  p.id, p.deployed_by AS "deployedBy", p.deployed_at AS "deployedAt",
  jsonb_array_length(p.warnings) AS "warningCount",
  ${listOf('deployed_files', "'name', name, 'size', octet_length(bytes)")} AS files,
  ${listOf('definitions', "'id', process_id, 'name', name, 'version', version")} AS processes,
  ${listOf('deployed_decisions', "'id', decision_id, 'name', name, 'version', version")} AS decisions`;

/** Newest first. */
export async function listDeployments({
  limit,
  cursor,
}: PageQuery): Promise<Page<DeploymentSummary>> {
  const rows = await query<DeploymentSummary>(
    `SELECT ${COLUMNS} FROM deployments p
     WHERE $1::bigint IS NULL OR p.id < $1 ORDER BY p.id DESC LIMIT $2`,
    [readCursor(cursor, rowId), limit + 1],
  );
  return toPage(rows, limit, (row) => row.id);
}

export async function readDeployment(id: string): Promise<DeploymentDetail> {
  const [row] = await query<DeploymentDetail>(
    `SELECT ${COLUMNS}, p.warnings FROM deployments p WHERE p.id = $1`,
    [id],
  );
  if (!row) throw new Problem('not_found', `There is no deployment ${id}.`);
  return row;
}
