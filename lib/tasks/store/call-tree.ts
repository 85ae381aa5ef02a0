/** SQL for an array of the ids of an instance and of all that it called, at any depth. */
export const withCalled = (id: string): string => `ARRAY(
  WITH RECURSIVE family (id) AS (
    SELECT ${id} UNION ALL
    SELECT unnest(ARRAY(SELECT id FROM instances WHERE parent_id = family.id)) FROM family
  ) SELECT id FROM family)`;
