export const READ_DRAFT = `
  SELECT d.content AS values, d.version, d.author_id AS author, u.name AS "authorName",
    d.updated_at AS "updatedAt"
  FROM drafts d JOIN users u ON u.id = d.author_id
  WHERE d.task_id = $1 AND (d.author_id = $2 OR d.handed_on)
  ORDER BY d.version DESC LIMIT 1`;

// Waits for another save, and for a command under way: no draft slips in behind the task's closing.
export const LOCK_TASK = 'SELECT id FROM tasks WHERE id = $1 AND version = $2 FOR NO KEY UPDATE';

export const SAVE_DRAFT = `
  WITH superseded AS (DELETE FROM drafts WHERE task_id = $1 AND $3 AND handed_on AND author_id <> $2)
  INSERT INTO drafts AS d (task_id, author_id, content, version, handed_on, updated_at)
  SELECT $1, $2, $4, coalesce(max(version), 0) + 1, false, $5 FROM drafts WHERE task_id = $1
  ON CONFLICT (task_id, author_id) DO UPDATE
    SET content = $4, version = excluded.version, updated_at = $5, handed_on = d.handed_on AND NOT $3
  RETURNING version`;
