import pg from 'pg';
import type { Actor } from '@/engine/base/actor';
import { query, queryOnce } from '@/lib/platform/db/query';
import { startInstance } from '@/lib/processes/instances/start-instance';
import { completeTask } from '@/lib/processes/user-tasks/complete-task';
import { at } from '../support/fixtures';
import { processIdOf } from './order-model';

export const isoSql = (time: string): string => `to_char(${time}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

const DUE = '2001-01-01T00:00:00.000Z';

/** What stands for each column of `orders` in a checkpoint. */
const STAND_INS: [RegExp, string][] = [
  [/(?<=")orders-0/g, 'process_id'],
  [/(?<="urgency":)1/g, 'urgency'],
  [/(?<="due":")[^"]+/g, isoSql('due_at')],
  [/(?<="startedAt":")[^"]+/g, isoSql('started_at')],
  ...['business_key', 'team', 'desk', 'customer', 'requester', 'checker', 'approver'].map(
    (column): [RegExp, string] => [new RegExp(`some_${column}`, 'g'), column],
  ),
];

export interface Stage {
  /** SQL over `orders`. */
  checkpoint: string;
  waitKey?: string;
}

const actor = (id: string, kind: Actor['kind']): Actor => ({
  ...{ id, kind, name: id, access: 'worker', active: true },
  ...{ groups: ['some_team'], queues: [] },
});

function toSql(checkpoint: string): string {
  const template = STAND_INS.reduce(
    (text, [pattern], index) => text.replace(pattern, () => `%${index + 1}$s`),
    checkpoint,
  );
  return `format(${pg.escapeLiteral(template)}, ${STAND_INS.map(([, column]) => column)})`;
}

/** Plays one order for real, so that the seeded instances hold what the engine writes and can go on. */
export async function recordStages(): Promise<Stage[]> {
  const { id } = await startInstance(actor('system', 'service'), {
    processId: processIdOf(0),
    businessKey: 'some_business_key',
    variables: {
      ...{ team: 'some_team', desk: 'some_desk', due: DUE, urgency: 1 },
      ...{ customer: 'some_customer', requester: 'some_requester' },
    },
  });
  const stages: Stage[] = [];
  for (const performer of ['some_checker', 'some_approver', null]) {
    const rows = await query<Stage & { taskId: string }>(
      `SELECT checkpoint::text, t.id AS "taskId", wait_key AS "waitKey"
       FROM instances i LEFT JOIN tasks t ON t.instance_id = i.id AND t.status = 'open' WHERE i.id = $1`,
      [id],
    );
    const { checkpoint, taskId, waitKey } = at(rows);
    stages.push({ checkpoint: toSql(checkpoint), waitKey });
    if (performer) await completeTask(actor(performer, 'person'), taskId, { claim: true });
  }
  await queryOnce('TRUNCATE tasks, instances, outbox RESTART IDENTITY CASCADE');
  return stages;
}
