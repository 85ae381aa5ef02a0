-- The four characters that start at each place in a text, so that any part of a word, however
-- short, is a key or the start of one. The cost keeps the planner from ever calling it row by row.
CREATE FUNCTION search_grams(header_text text, value_text text) RETURNS tsvector
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE COST 100000 AS $$
DECLARE
  letters text[] := string_to_array(header_text || ' ' || value_text || '   ', NULL);
BEGIN
  RETURN array_to_tsvector(ARRAY(
    SELECT gram
    FROM (SELECT unnest(letters) || unnest(letters[2:]) || unnest(letters[3:]) || unnest(letters[4:])) grams (gram)
    WHERE ascii(gram) NOT IN (10, 32)
  ));
END $$;

DROP INDEX task_texts_open, task_texts_closed;

-- Every search reads the whole list of pending entries, which is 4 MB by default.
CREATE INDEX task_texts_open ON task_texts USING gin (search_grams(header_text, value_text))
  WITH (gin_pending_list_limit = 512) WHERE open;
CREATE INDEX task_texts_closed ON task_texts USING gin (search_grams(header_text, value_text))
  WHERE NOT open;

-- The planner ignores a partial index's statistics, and gathering them would call the function.
ALTER INDEX task_texts_open ALTER COLUMN 1 SET STATISTICS 0;
ALTER INDEX task_texts_closed ALTER COLUMN 1 SET STATISTICS 0;

-- For a filter by a process or a step that has few tasks in a long list.
CREATE INDEX tasks_unheld_by_step ON tasks (process_id, element_id) WHERE status = 'open' AND holder IS NULL;

-- Feeds are as skewed as groups are. Going by the average, the planner took each to be tiny, and once
-- work had touched the table's pages it read and sorted whole feeds, 30 times slower than their heads.
ALTER TABLE offers ALTER COLUMN principal SET (n_distinct = 1), ALTER COLUMN queue SET (n_distinct = 1);
ANALYZE offers;

-- Claims leave their dead rows at the heads of the feeds, where every inbox starts to read.
ALTER TABLE offers SET (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_insert_scale_factor = 0.01);
