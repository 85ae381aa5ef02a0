-- The queue is nearly always empty and now and then huge, so its statistics are wrong when it
-- matters. Left to itself, the planner sorts the whole queue for each lease.
CREATE FUNCTION next_queued_work(moment timestamptz) RETURNS int8 LANGUAGE plpgsql
SET enable_sort = off SET enable_seqscan = off AS $$
BEGIN
  RETURN (
    SELECT id FROM work_queue w WHERE incident_id IS NULL AND run_at <= moment AND id = (
      SELECT id FROM work_queue WHERE root_id = w.root_id AND incident_id IS NULL ORDER BY turn, id LIMIT 1)
    ORDER BY turn, id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED);
END $$;
