import { z } from 'zod';
import { containsText } from '@/lib/platform/db/contains-text';
import { Parameters } from '@/lib/platform/db/parameters';
import { queryOnce } from '@/lib/platform/db/query';
import { moment, rowId } from '@/lib/platform/requests/fields';
import { readCursor, toPage, type Page } from '@/lib/platform/requests/paging';
import { holdsTextSql } from '@/lib/tasks/store/lists/filters';
import { auditSource, type AuditEntry, type AuditQuery } from './schemas';

const sortKey = z.tuple([moment, auditSource, rowId]);

/** The two tables that make up the log, in one shape. */
const SOURCES = {
  admin: `SELECT id, 'admin' AS source, at, actor, action, subject, detail,
    substring(subject FROM '^task:([0-9]{1,18})$')::int8 AS task_id,
    substring(subject FROM '^instance:([0-9]{1,18})$')::int8 AS instance_id FROM audit_entries`,
  task: `SELECT id, 'task' AS source, at, actor, 'task.' || type AS action,
    'task:' || task_id AS subject, detail, task_id, NULL::int8 AS instance_id FROM facts`,
};

const INSTANCE_NAME = `(SELECT concat_ws(' · ', d.name, coalesce(i.business_key, '#' || i.id))
  FROM instances i JOIN definitions d ON d.id = i.definition_id WHERE i.id = instance_id)`;

const SUBJECT_NAME = `CASE split_part(subject, ':', 1)
  WHEN 'task' THEN (SELECT concat_ws(' · ', name, business_key) FROM tasks t WHERE t.id = task_id)
  WHEN 'instance' THEN ${INSTANCE_NAME}
  WHEN 'user' THEN (SELECT name FROM users u WHERE u.id = substr(subject, 6))
  WHEN 'group' THEN (SELECT name FROM groups g WHERE g.id = substr(subject, 7))
  WHEN 'queue' THEN (SELECT name FROM queues q WHERE q.id = substr(subject, 7))
END`;

function mentions(parameters: Parameters, q: string): string {
  const named = `FROM users WHERE ${containsText(parameters, 'name', q)}`;
  // Open and closed tasks have an index each, and a plan uses them only if it names both.
  return `(${containsText(parameters, `concat_ws(' ', action, actor, subject, detail)`, q)}
    OR actor IN (SELECT id ${named}) OR subject IN (SELECT 'user:' || id ${named})
    OR (instance_id IS NOT NULL AND ${containsText(parameters, INSTANCE_NAME, q)})
    OR task_id IN (SELECT x.task_id FROM task_texts x WHERE (open OR NOT open) AND ${holdsTextSql(q, parameters, false)}))`;
}

function conditionsFor(parameters: Parameters, query: AuditQuery): string {
  const { q, actor, action, subject, from, before } = query;
  const taskId = /^task:(\d{1,18})$/.exec(subject ?? '')?.[1];
  const last = readCursor(query.cursor, sortKey);
  const lastAt = last && parameters.add(last[0], 'timestamptz');
  const conditions = [
    'true',
    q && mentions(parameters, q),
    actor && `actor = ${parameters.add(actor, 'text')}`,
    action && `action = ${parameters.add(action, 'text')}`,
    subject && `subject = ${parameters.add(subject, 'text')}`,
    // Implied by the subject, but this one has an index.
    taskId && `task_id = ${parameters.add(taskId, 'int8')}`,
    from && `at >= ${parameters.add(from, 'timestamptz')}`,
    before && `at < ${parameters.add(before, 'timestamptz')}`,
    last &&
      `at <= ${lastAt} AND (at, source, id) < (${lastAt}, ${parameters.add(last[1], 'text')}, ${parameters.add(last[2], 'int8')})`,
  ];
  return conditions.filter(Boolean).join(' AND ');
}

/** Task facts and admin actions as one log, newest first. */
export async function listAudit(query: AuditQuery): Promise<Page<AuditEntry>> {
  const parameters = new Parameters();
  const conditions = conditionsFor(parameters, query);
  const limit = parameters.add(query.limit + 1, 'int');
  const newestOfEach = (query.source ? [query.source] : auditSource.options).map(
    (source) =>
      `(SELECT * FROM (${SOURCES[source]}) e WHERE ${conditions} ORDER BY at DESC, id DESC LIMIT ${limit})`,
  );
  const rows = await queryOnce<AuditEntry>(
    `SELECT id, source, at, actor, (SELECT name FROM users u WHERE u.id = actor) AS "actorName",
       action, subject, ${SUBJECT_NAME} AS "subjectName", detail
     FROM (${newestOfEach.join(' UNION ALL ')}) log
     ORDER BY at DESC, source DESC, id DESC LIMIT ${limit}`,
    parameters.values,
  );
  return toPage(rows, query.limit, ({ at, source, id }) => [at, source, id]);
}
