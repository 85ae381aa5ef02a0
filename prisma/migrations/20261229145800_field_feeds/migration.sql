-- As with offers: going by the average feed, the planner would read and sort a large one whole.
ALTER TABLE task_fields ALTER COLUMN field_id SET (n_distinct = 1),
  ALTER COLUMN principal SET (n_distinct = 1), ALTER COLUMN queue SET (n_distinct = 1);
ANALYZE task_fields;

-- Claims leave dead rows at the heads of its feeds too.
ALTER TABLE task_fields SET (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_insert_scale_factor = 0.01);
