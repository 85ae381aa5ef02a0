/** Over `notifications n` and its `tasks t`. A task that somebody has dealt with needs no reading. */
export const IS_UNREAD = `(n.read_at IS NULL AND (n.count > 1 OR n.kind = 'mentioned' OR (t.status = 'open' AND CASE n.kind
  WHEN 'assigned' THEN t.holder IS NOT DISTINCT FROM n.user_id
  WHEN 'offered' THEN t.assigned_at IS NULL OR t.assigned_at < n.created_at
  WHEN 'stranded' THEN t.assigned_at IS NULL OR t.assigned_at < n.created_at
  ELSE true END)))`;

export const NOTIFICATION_COLUMNS = `n.id, n.kind, n.count, n.task_id AS "taskId", t.name AS "taskName",
  t.business_key AS "businessKey", (SELECT name FROM users WHERE id = n.actor) AS "actorName",
  n.created_at AS "createdAt", ${IS_UNREAD} AS unread`;
