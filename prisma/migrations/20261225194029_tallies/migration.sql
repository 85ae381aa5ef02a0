-- CreateTable
CREATE TABLE "task_deltas" (
    "sign" SMALLINT NOT NULL,
    "status" "task_status" NOT NULL,
    "holder" TEXT,
    "queue" TEXT,
    "offered_to" TEXT[],
    "process_id" TEXT,
    "element_id" TEXT,
    "completed_by" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "assigned_at" TIMESTAMPTZ(3),
    "due_at" TIMESTAMPTZ(3),
    "closed_at" TIMESTAMPTZ(3)
);

-- CreateTable
CREATE TABLE "open_tallies" (
    "dimension" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "open" INTEGER NOT NULL,
    "unheld" INTEGER NOT NULL,
    "overdue" INTEGER NOT NULL,
    "oldest_at" TIMESTAMPTZ(3),

    CONSTRAINT "open_tallies_pkey" PRIMARY KEY ("dimension","key")
);

-- CreateTable
CREATE TABLE "tally_clock" (
    "id" BOOLEAN NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "tally_clock_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "flow_tallies" (
    "at" TIMESTAMPTZ(3) NOT NULL,
    "arrived" INTEGER NOT NULL,
    "completed" INTEGER NOT NULL,

    CONSTRAINT "flow_tallies_pkey" PRIMARY KEY ("at")
);

-- CreateTable
CREATE TABLE "completion_tallies" (
    "dimension" TEXT NOT NULL,
    "day" TIMESTAMPTZ(3) NOT NULL,
    "key" TEXT NOT NULL,
    "element" TEXT NOT NULL,
    "completed" INTEGER NOT NULL,
    "on_time" INTEGER NOT NULL,
    "late" INTEGER NOT NULL,
    "waiting" JSON NOT NULL,
    "handling" JSON NOT NULL,

    CONSTRAINT "completion_tallies_pkey" PRIMARY KEY ("dimension","day","key","element")
);

-- CreateIndex
CREATE INDEX "completion_tallies_to_rank" ON "completion_tallies"("dimension", "day", "key", "element", "completed");

CREATE INDEX completion_tallies_emptied ON completion_tallies (dimension) WHERE completed = 0;

CREATE FUNCTION add_histograms(a json, b json) RETURNS json LANGUAGE sql IMMUTABLE RETURN (
  SELECT coalesce(json_object_agg(key, count), '{}') FROM (
    SELECT key, sum(value::int4) AS count
    FROM (SELECT * FROM json_each_text(a) UNION ALL SELECT * FROM json_each_text(b)) buckets
    GROUP BY key
  ) sums WHERE count <> 0
);

CREATE FUNCTION note_task_deltas() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO task_deltas
  SELECT * FROM (VALUES
    (-1, OLD.status, OLD.holder, OLD.queue, OLD.offered_to, OLD.process_id, OLD.element_id,
      OLD.completed_by, OLD.created_at, OLD.assigned_at, OLD.due_at, OLD.closed_at),
    (1, NEW.status, NEW.holder, NEW.queue, NEW.offered_to, NEW.process_id, NEW.element_id,
      NEW.completed_by, NEW.created_at, NEW.assigned_at, NEW.due_at, NEW.closed_at)
  ) AS sides (sign, status) WHERE status IS NOT NULL;
  RETURN NULL;
END $$;

CREATE FUNCTION clear_tallies() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM task_deltas;
  DELETE FROM open_tallies;
  DELETE FROM flow_tallies;
  DELETE FROM completion_tallies;
  RETURN NULL;
END $$;

CREATE TRIGGER tallies_note AFTER INSERT OR UPDATE OR DELETE ON tasks FOR EACH ROW
  EXECUTE FUNCTION note_task_deltas();
CREATE TRIGGER tallies_clear AFTER TRUNCATE ON tasks EXECUTE FUNCTION clear_tallies();

INSERT INTO task_deltas
SELECT 1, status, holder, queue, offered_to, process_id, element_id,
  completed_by, created_at, assigned_at, due_at, closed_at
FROM tasks;
