/** The display name of the person, group, queue or process `s (dimension, key)`, else its id. */
export const SUBJECT_NAME = `coalesce(CASE s.dimension
  WHEN 'person' THEN (SELECT name FROM users WHERE id = s.key)
  WHEN 'group' THEN (SELECT name FROM groups WHERE id = s.key)
  WHEN 'queue' THEN (SELECT name FROM queues WHERE id = s.key)
  ELSE (SELECT name FROM definitions WHERE process_id = s.key ORDER BY version DESC LIMIT 1)
END, s.key)`;
