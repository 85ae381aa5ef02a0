export const FILE_BYTES = 'SELECT bytes FROM deployed_files WHERE deployment_id = $1 AND name = $2';

const listOf = (table: string, fields: string): string =>
  `(SELECT coalesce(json_agg(json_build_object(${fields}) ORDER BY id), '[]')
    FROM ${table} WHERE deployment_id = p.id)`;

const COLUMNS = `
  p.id, p.deployed_by AS "deployedBy", p.deployed_at AS "deployedAt",
  jsonb_array_length(p.warnings) AS "warningCount",
  ${listOf('deployed_files', "'name', name, 'size', octet_length(bytes)")} AS files,
  ${listOf('definitions', "'id', process_id, 'name', name, 'version', version")} AS processes,
  ${listOf('deployed_decisions', "'id', decision_id, 'name', name, 'version', version")} AS decisions`;

export const LIST_DEPLOYMENTS = `SELECT ${COLUMNS} FROM deployments p
     WHERE $1::bigint IS NULL OR p.id < $1 ORDER BY p.id DESC LIMIT $2`;

export const DEPLOYMENT_DETAIL = `SELECT ${COLUMNS}, p.warnings FROM deployments p WHERE p.id = $1`;

export const ADD_NOTICES =
  'UPDATE deployments SET notices = notices || $2 WHERE id = $1 AND NOT notices @> $2';

export const LIST_NOTICES =
  "SELECT id, notices FROM deployments WHERE notices <> '[]' ORDER BY id DESC";

export const CLEAR_NOTICES = "UPDATE deployments SET notices = '[]' WHERE notices <> '[]'";

export const LOCK_DEPLOYMENTS = "SELECT pg_advisory_xact_lock(hashtext('baton.deployments'))";

export const INSERT_DEPLOYMENT =
  'INSERT INTO deployments (deployed_by, deployed_at, warnings, compiler) VALUES ($1, $2, $3, $4)';

export const INSERT_FILE =
  'INSERT INTO deployed_files (deployment_id, name, bytes) VALUES ($1, $2, $3)';

export const FILES_OF_DEPLOYMENT =
  'SELECT name, bytes FROM deployed_files WHERE deployment_id = $1 ORDER BY id';

export const COMPILER_OF_DEPLOYMENT = 'SELECT compiler FROM deployments WHERE id = $1';

export const MARK_RECOMPILED =
  'UPDATE deployments SET compiler = $2, warnings = $3, notices = notices || $4 WHERE id = $1';

export const STALE_DEPLOYMENTS =
  'SELECT id, compiler FROM deployments WHERE compiler IS DISTINCT FROM $1 ORDER BY id';

export const FILE_BY_ID = 'SELECT name, bytes FROM deployed_files WHERE id = $1';
