ALTER TABLE task_deltas ADD COLUMN audience BIGINT, ADD COLUMN admitted TEXT[];

CREATE TABLE audience_tallies (
    audience BIGINT NOT NULL,
    holder TEXT,
    admitted TEXT[],
    open INTEGER NOT NULL,

    CONSTRAINT audience_tallies_pkey PRIMARY KEY (audience)
);
CREATE INDEX audience_tallies_emptied ON audience_tallies (audience) WHERE open = 0;

CREATE OR REPLACE FUNCTION note_task_deltas() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO task_deltas
  SELECT * FROM (VALUES
    (-1, OLD.status, OLD.holder, OLD.queue, OLD.offered_to, OLD.process_id, OLD.element_id,
      OLD.completed_by, OLD.created_at, OLD.assigned_at, OLD.due_at, OLD.closed_at,
      task_audience(OLD.holder, OLD.granted, OLD.queue, OLD.offered_to, OLD.admitted, OLD.eligibility), OLD.admitted),
    (1, NEW.status, NEW.holder, NEW.queue, NEW.offered_to, NEW.process_id, NEW.element_id,
      NEW.completed_by, NEW.created_at, NEW.assigned_at, NEW.due_at, NEW.closed_at,
      task_audience(NEW.holder, NEW.granted, NEW.queue, NEW.offered_to, NEW.admitted, NEW.eligibility), NEW.admitted)
  ) AS sides (sign, status) WHERE status IS NOT NULL;
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION clear_tallies() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM task_deltas;
  DELETE FROM open_tallies;
  DELETE FROM audience_tallies;
  DELETE FROM flow_tallies;
  DELETE FROM completion_tallies;
  RETURN NULL;
END $$;

INSERT INTO audience_tallies
SELECT task_audience(holder, granted, queue, offered_to, admitted, eligibility), min(holder), min(admitted), count(*)
FROM tasks WHERE status = 'open' GROUP BY 1;

-- Without these the planner expects failed eligibility everywhere, and reads every open task for it.
CREATE STATISTICS tasks_failed_eligibility ON (eligibility->'failed') FROM tasks;
