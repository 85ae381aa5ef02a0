// The rounds in which a process's instances get the values of fields that were declared after them.

/** Its slots are not those of the process. $2 is those slots. */
const UNFILLED = `(i.purged_at IS NULL AND NOT (
  coalesce(i.fields, '{}') ?& $2::text[] AND coalesce(i.fields, '{}') - $2::text[] = '{}'))`;

export const SAVE_FIELDS = `
  INSERT INTO process_fields AS p (process_id, fields, changed_at, fill_at) VALUES ($1, $2, $3, $3)
  ON CONFLICT (process_id) DO UPDATE SET fields = $2,
    changed_at = CASE WHEN $4 THEN $3 ELSE p.changed_at END,
    fill_at = CASE WHEN $4 THEN $3 ELSE p.fill_at END,
    fill_ended = p.fill_ended AND NOT $4,
    filled_to = CASE WHEN NOT $4 THEN p.filled_to END`;

export const LOCK_FIELDS = `SELECT fields, from_model AS "fromModel" FROM process_fields
  WHERE process_id = $1 FOR NO KEY UPDATE`;

export const SAVE_FROM_MODEL = 'UPDATE process_fields SET from_model = $2 WHERE process_id = $1';

export const LEASE_ROUND = `
  SELECT process_id AS "processId", fields, changed_at AS "changedAt", fill_at AS "fillAt",
    fill_ended AS "fillEnded", filled_to AS "filledTo"
  FROM process_fields WHERE fill_at <= $1 ORDER BY fill_ended, random() LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED`;

export const SAVE_ROUND = `UPDATE process_fields SET fill_at = $2, fill_ended = $3, filled_to = $4
  WHERE process_id = $1`;

export const NEXT_UNFILLED = `
  SELECT id FROM instances i
  WHERE process_id = $1 AND id < $3 AND (status <> 'active') = $4 AND ${UNFILLED}
  ORDER BY id DESC LIMIT $5`;

export const FILL_PROGRESS = `
  SELECT count(*) FILTER (WHERE NOT ${UNFILLED})::int4 AS done, count(*)::int4 AS total
  FROM instances i WHERE process_id = $1 AND purged_at IS NULL
    AND (SELECT fill_at = changed_at FROM process_fields WHERE process_id = $1)`;

export const IS_PURGED = 'SELECT FROM instances WHERE id = $1 AND purged_at IS NOT NULL';

export const LAGGING_LONGEST =
  'SELECT instance_id AS id FROM lagging_instances ORDER BY touched_at LIMIT 1';
