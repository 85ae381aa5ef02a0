// The rows that the engine would have written for the table `orders`.
import { spellNumbersSql } from '@/lib/tasks/store/search-text';
import { isoSql, type Stage } from './checkpoints';
import { STEPS } from './order-model';

const [CHECK, APPROVE] = STEPS;

const instances = (stages: Stage[]): string => `
  INSERT INTO instances (id, root_id, definition_id, process_id, business_key, status, started_by,
    started_at, ended_at, end_events, checkpoint)
  SELECT n, n, d.id, process_id, business_key, CASE steps_done WHEN 2 THEN 'completed' ELSE 'active' END,
    'system', started_at, CASE steps_done WHEN 2 THEN approved_at END,
    CASE steps_done WHEN 2 THEN '{end}' ELSE '{}' END::text[],
    CASE steps_done ${stages.map(({ checkpoint }, n) => `WHEN ${n} THEN ${checkpoint}`).join(' ')} END::json
  FROM orders JOIN definitions d USING (process_id)`;

const steps = ([first, second]: Stage[]): string => `(
  SELECT *, 2 * n - 1 + step AS id, step < steps_done AS is_done
  FROM orders, LATERAL (VALUES
    (0, '${CHECK.id}', '${CHECK.name}', '${first?.waitKey}', started_at, checker, requester),
    (1, '${APPROVE.id}', '${APPROVE.name}', '${second?.waitKey}', checked_at, approver, checker)
  ) s (step, element_id, name, wait_key, created_at, performer, excluded)
  WHERE step <= steps_done
) steps`;

const ifTaken = (value: string): string => `CASE WHEN is_done OR is_held THEN ${value} END`;

const tasks = (stages: Stage[]): string => `
  INSERT INTO tasks (id, version, status, name, summary, priority, due_at, created_at, closed_at, completed_by,
    process_id, process_name, instance_id, root_instance_id, element_id, wait_key, business_key,
    holder, assigned_by, assigned_at, queue, queued_at, eligibility, admitted, offered_to,
    holder_snoozed, granted, covered_grant, locked)
  SELECT id, CASE WHEN is_done THEN 3 WHEN is_held THEN 2 ELSE 1 END,
    CASE WHEN is_done THEN 'completed' ELSE 'open' END::task_status, name, customer, urgency, due_at, created_at,
    CASE WHEN is_done THEN created_at + pace END, CASE WHEN is_done THEN performer END,
    process_id, process_name, n, n, element_id, wait_key, business_key,
    ${ifTaken('performer')}, ${ifTaken('performer')}, ${ifTaken('created_at + pace * 0.8')},
    CASE WHEN is_queued THEN desk END, CASE WHEN is_queued THEN created_at END,
    format('{"failed":[],"assignee":null,"candidates":null,"excludedUsers":["%s"],"candidateUsers":null,"candidateGroups":["%s"]}',
      excluded, team)::jsonb,
    ARRAY['g:' || team], ARRAY['g:' || team], false, false, false, false
  FROM ${steps(stages)}`;

const texts = (stages: Stage[]): string => `
  INSERT INTO task_texts (task_id, open, header_text, value_text)
  SELECT id, NOT is_done, lower(concat_ws(E'\\n', name, business_key, process_name)) || ${spellNumbersSql('id', 'n', 'n')},
    lower(concat_ws(E'\\n', customer, team, desk, ${isoSql('due_at')}, urgency, customer, requester))
  FROM ${steps(stages)}`;

const records = (stages: Stage[]): string => `
  INSERT INTO task_records (task_id, shown, submitted)
  SELECT id, jsonb_build_object('team', team, 'desk', desk, 'due', ${isoSql('due_at')}, 'urgency', urgency,
    'customer', customer, 'requester', requester), '{}'
  FROM ${steps(stages)} WHERE is_done`;

const FACTS = `
  INSERT INTO facts (task_id, version, type, actor, at, detail)
  SELECT t.id, f.* FROM tasks t, LATERAL (VALUES
    (1, 'announced', 'system', created_at, jsonb_build_object('holder', null, 'role', null, 'queue', queue)),
    (2, 'claimed', holder, assigned_at, '{}'),
    (3, 'completed', holder, closed_at, '{}')
  ) f (version, type, actor, at, detail) WHERE f.version <= t.version`;

type Table = 'instances' | 'tasks' | 'task_texts' | 'task_records' | 'facts';

export const rowsSql = (stages: Stage[]): Record<Table, string> => ({
  instances: instances(stages),
  tasks: tasks(stages),
  task_texts: texts(stages),
  task_records: records(stages),
  facts: FACTS,
});
