export const INSERT_FORM = `INSERT INTO deployed_forms (deployment_id, form_id, name, name_stem, id_stem, version,
         version_tag, uses, alone, compiled, content_hash)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`;

export const ADD_FORM_USE =
  'UPDATE deployed_forms SET uses = uses || $2 WHERE id = $1 AND NOT uses @> $2';

export const REPLACE_FORM =
  'UPDATE deployed_forms SET compiled = $3 WHERE deployment_id = $1 AND name = $2';

export const FORMS_BY_STEM = `SELECT f.id AS "rowId", form_id AS id, name, uses, alone, version,
  deployment_id AS "deploymentId", version_tag AS "versionTag", content_hash AS hash FROM deployed_forms f
  WHERE name_stem = ANY ($1) OR id_stem = ANY ($1) ORDER BY f.id`;

export const COMPILED_FORM = 'SELECT compiled::text AS json FROM deployed_forms WHERE id = $1';
