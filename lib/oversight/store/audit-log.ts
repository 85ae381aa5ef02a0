import { containsText } from '@/lib/platform/db/contains-text';
import { Parameters } from '@/lib/platform/db/parameters';
import { holdsTextSql, mayHoldSql, searchKeys } from '@/lib/tasks/store/search-text';

/** The two tables that make up the log, in one shape. */
export const SOURCES = {
  admin: `SELECT id, 'admin' AS source, at, actor, token, action, subject, detail,
    substring(subject FROM '^task:([0-9]{1,18})$')::int8 AS task_id,
    substring(subject FROM '^instance:([0-9]{1,18})$')::int8 AS instance_id FROM audit_entries`,
  task: `SELECT id, 'task' AS source, at, actor, token, 'task.' || type AS action,
    'task:' || task_id AS subject, detail, task_id, NULL::int8 AS instance_id FROM facts`,
};

const labelOfCase = (id: string): string =>
  `(SELECT coalesce(root.business_key, '#' || root.id) FROM instances root WHERE root.id = ${id})`;

const INSTANCE_NAME = `(SELECT concat_ws(' · ', d.name, ${labelOfCase('i.root_id')})
  FROM instances i JOIN definitions d ON d.id = i.definition_id WHERE i.id = instance_id)`;

export const SUBJECT_NAME = `CASE split_part(subject, ':', 1)
  WHEN 'task' THEN (SELECT concat_ws(' · ', name, ${labelOfCase('t.root_instance_id')}) FROM tasks t WHERE t.id = task_id)
  WHEN 'instance' THEN ${INSTANCE_NAME}
  WHEN 'user' THEN (SELECT name FROM users u WHERE u.id = substr(subject, 6))
  WHEN 'group' THEN (SELECT name FROM groups g WHERE g.id = substr(subject, 7))
  WHEN 'team' THEN (SELECT name FROM teams WHERE teams.id = substr(subject, 6))
  WHEN 'queue' THEN (SELECT name FROM queues q WHERE q.id = substr(subject, 7))
END`;

export function mentions(parameters: Parameters, q: string): string {
  const named = `FROM users WHERE ${containsText(parameters, 'name', q)}`;
  const [keys = ''] = searchKeys(q);
  const candidates = [true, false].map((isOpen) => mayHoldSql(keys, isOpen, parameters));
  return `(${containsText(parameters, `concat_ws(' ', action, actor, token->>'name', subject, detail)`, q)}
    OR actor IN (SELECT id ${named}) OR subject IN (SELECT 'user:' || id ${named})
    OR (instance_id IS NOT NULL AND ${containsText(parameters, INSTANCE_NAME, q)})
    OR task_id IN (SELECT x.task_id FROM task_texts x WHERE x.task_id IN (${candidates.join(' UNION ALL ')})
      AND ${holdsTextSql(q, parameters, false)}))`;
}
