import { expect, test } from 'vitest';
import { query } from './query';
import { transaction } from './transaction';

const manyTables = `SELECT FROM notification_settings JOIN idempotent_answers ON false
  JOIN offboarding_failures ON false JOIN completion_tallies ON false`;

test.each([
  ['SELECT (SELECT name FROM users) FROM tasks FOR UPDATE SKIP LOCKED', /^select_users_tasks_\d+$/],
  ['WITH one AS (SELECT id FROM users) UPDATE tasks t SET locked = true', /^update_tasks_\d+$/],
  ['DELETE FROM drafts', /^delete_drafts_\d+$/],
  ["INSERT INTO groups (id, name) VALUES ('a', 'A')", /^insert_groups_\d+$/],
  [manyTables, /^select_notification_settings_\w+_\d+$/],
])('the database knows a statement by what it does: %s', async (sql, name) => {
  const known = await transaction(async () => {
    await query(sql);
    return query('SELECT name FROM pg_prepared_statements WHERE statement = $1', [sql]);
  });
  expect(known).toEqual([{ name: expect.stringMatching(name) }]);
});
