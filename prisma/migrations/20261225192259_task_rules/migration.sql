ALTER TABLE tasks
  ADD CONSTRAINT holder_is_stamped
    CHECK ((holder IS NULL) = (assigned_by IS NULL) AND (holder IS NULL) = (assigned_at IS NULL)),
  ADD CONSTRAINT queue_is_stamped CHECK ((queue IS NULL) = (queued_at IS NULL)),
  ADD CONSTRAINT closing_is_stamped
    CHECK ((status = 'open') = (closed_at IS NULL) AND (status = 'completed') = (completed_by IS NOT NULL)),
  ADD CONSTRAINT only_a_holder_is_granted CHECK (holder IS NOT NULL OR NOT granted),
  ADD CONSTRAINT only_open_tasks_are_locked CHECK (status = 'open' OR NOT locked);

-- The three sorts over all tasks.
CREATE INDEX tasks_by_priority ON tasks (status, (-priority::int8), coalesce(queued_at, created_at), id);
CREATE INDEX tasks_by_due ON tasks (status, coalesce(due_at, 'infinity'), id);
CREATE INDEX tasks_by_created ON tasks (status, created_at, id);

CREATE INDEX tasks_by_closed ON tasks (status, coalesce(closed_at, 'infinity'), id) WHERE status <> 'open';
CREATE INDEX tasks_by_instance ON tasks (instance_id, wait_key text_pattern_ops) WHERE instance_id IS NOT NULL;
CREATE INDEX tasks_by_holder ON tasks (holder, (-priority::int8), coalesce(queued_at, created_at), id)
  WHERE status = 'open' AND holder IS NOT NULL;
CREATE INDEX tasks_snoozed ON tasks (holder, follow_up_at)
  WHERE status = 'open' AND holder IS NOT NULL AND follow_up_at IS NOT NULL;
CREATE INDEX tasks_by_performer ON tasks (completed_by, coalesce(closed_at, 'infinity'), id)
  WHERE status = 'completed';
CREATE INDEX tasks_by_creator ON tasks (created_by, status) WHERE created_by IS NOT NULL;
CREATE INDEX tasks_by_queue ON tasks (queue, (-priority::int8), coalesce(queued_at, created_at), id)
  WHERE status = 'open' AND queue IS NOT NULL;
CREATE INDEX tasks_to_escalate ON tasks (escalate_at)
  WHERE status = 'open' AND escalate_at IS NOT NULL AND escalated_at IS NULL;
CREATE INDEX tasks_escalated ON tasks (escalate_to) WHERE status = 'open' AND escalated_at IS NOT NULL;
CREATE INDEX tasks_covered ON tasks (covering_for) WHERE status = 'open' AND covering_for IS NOT NULL;

-- A person's first open is written once, and a refusal once while the task stays as it is.
CREATE UNIQUE INDEX facts_taken_once ON facts (task_id, actor) WHERE type = 'taken';
CREATE UNIQUE INDEX facts_refused_once ON facts (task_id, actor, version, (detail->>'code'))
  WHERE type = 'refused';

-- A page descends the index once for each feed, and bytes compare faster than words.
ALTER TABLE offers ALTER COLUMN principal TYPE TEXT COLLATE "C", ALTER COLUMN queue TYPE TEXT COLLATE "C";

CREATE FUNCTION add_offers() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO offers (task_id, principal, queue, excluded, rank, arrived_at, due_at, created_at)
  SELECT NEW.id, principal, coalesce(NEW.queue, ''),
    -- A long list would not fit an index.
    CASE WHEN NEW.admitted && ARRAY['*', principal] AND octet_length(NEW.eligibility->>'excludedUsers') > 300 IS NOT TRUE
      THEN NEW.eligibility->'excludedUsers' END,
    -NEW.priority::int8, coalesce(NEW.queued_at, NEW.created_at),
    coalesce(NEW.due_at, 'infinity'), NEW.created_at
  FROM unnest(NEW.offered_to) AS principal;
  RETURN NULL;
END $$;

CREATE FUNCTION remove_offers() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM offers WHERE task_id = OLD.id;
  RETURN NULL;
END $$;

-- Triggers fire in the order of their names, so old offers go before new ones come.
CREATE TRIGGER offers_1_remove AFTER UPDATE ON tasks FOR EACH ROW
  WHEN (OLD.status = 'open' AND OLD.holder IS NULL AND NOT OLD.locked)
  EXECUTE FUNCTION remove_offers();
CREATE TRIGGER offers_2_add AFTER INSERT OR UPDATE ON tasks FOR EACH ROW
  WHEN (NEW.status = 'open' AND NEW.holder IS NULL AND NOT NEW.locked)
  EXECUTE FUNCTION add_offers();

-- Every search reads the whole list of pending entries, which is 4 MB by default.
CREATE INDEX task_texts_open ON task_texts USING gin (header_text gin_trgm_ops, value_text gin_trgm_ops)
  WITH (gin_pending_list_limit = 512) WHERE open;
CREATE INDEX task_texts_closed ON task_texts USING gin (header_text gin_trgm_ops, value_text gin_trgm_ops)
  WHERE NOT open;

CREATE FUNCTION move_task_text() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE task_texts SET open = NEW.status = 'open' WHERE task_id = NEW.id;
  RETURN NULL;
END $$;

CREATE TRIGGER texts_move AFTER UPDATE ON tasks FOR EACH ROW
  WHEN (OLD.status <> NEW.status)
  EXECUTE FUNCTION move_task_text();
