export const EARLIER_DECISIONS = `SELECT DISTINCT ON (decision_id) decision_id AS id, content_hash AS hash FROM deployed_decisions
     WHERE decision_id = ANY ($1) AND ($2::bigint IS NULL OR deployment_id < $2)
     ORDER BY decision_id, version DESC`;

export const LATEST_DECISIONS = `
  SELECT DISTINCT ON (decision_id) decision_id AS id, version, content_hash AS hash
  FROM deployed_decisions WHERE decision_id = ANY($1) ORDER BY decision_id, version DESC`;

/** The decisions that came with a deployment, or before it, and have been replaced since. */
export const REPLACED_DECISIONS = `SELECT decision_id AS id, max(deployment_id) AS "by" FROM deployed_decisions
  WHERE decision_id = ANY ($1) GROUP BY 1 HAVING min(deployment_id) <= $2 AND max(deployment_id) > $2`;

export const INSERT_DECISIONS = `INSERT INTO deployed_decisions (deployment_id, file_id, decision_id, version, name, version_tag, content_hash)
     SELECT $1, f.id, d.id, d.version, d.name, d."versionTag", d.hash
     FROM json_to_recordset($2) AS d (id text, version int, name text, "versionTag" text, hash text, file text)
     JOIN deployed_files f ON f.deployment_id = $1 AND f.name = d.file`;

export const FILL_IN_DECISIONS = `UPDATE deployed_decisions SET file_id = f.id, content_hash = d.hash, version_tag = d."versionTag"
     FROM json_to_recordset($2) AS d (id text, "versionTag" text, hash text, file text)
     JOIN deployed_files f ON f.deployment_id = $1 AND f.name = d.file
     WHERE deployed_decisions.id = (SELECT id FROM deployed_decisions
       WHERE decision_id = d.id AND deployment_id <= $1 ORDER BY version DESC LIMIT 1)`;

export const DECISION_VERSIONS_TO_BIND = {
  select: 'SELECT id, file_id AS "fileId" FROM deployed_decisions WHERE decision_id = $1',
  tag: 'version_tag',
};

export const COMPILED_DECISIONS =
  'SELECT compiled::text AS json FROM deployed_decisions WHERE id = $1';
