-- AlterTable
ALTER TABLE "instances" ADD COLUMN     "fields" JSONB;

-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "fields" JSONB;

-- CreateTable
CREATE TABLE "process_fields" (
    "process_id" TEXT NOT NULL,
    "fields" JSONB NOT NULL,
    "from_model" JSONB,
    "changed_at" TIMESTAMPTZ(3) NOT NULL,
    "fill_at" TIMESTAMPTZ(3),
    "fill_ended" BOOLEAN NOT NULL DEFAULT false,
    "filled_to" BIGINT,

    CONSTRAINT "process_fields_pkey" PRIMARY KEY ("process_id")
);

-- CreateTable
CREATE TABLE "task_fields" (
    "task_id" BIGINT NOT NULL,
    "principal" TEXT NOT NULL,
    "field_id" BIGINT NOT NULL,
    "queue" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "is_text" BOOLEAN NOT NULL,
    "excluded" JSONB,
    "rank" BIGINT NOT NULL,
    "arrived_at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "task_fields_pkey" PRIMARY KEY ("task_id","principal","field_id")
);

-- CreateTable
CREATE TABLE "instance_fields" (
    "instance_id" BIGINT NOT NULL,
    "field_id" BIGINT NOT NULL,
    "key" TEXT NOT NULL,

    CONSTRAINT "instance_fields_pkey" PRIMARY KEY ("instance_id","field_id")
);

-- CreateTable
CREATE TABLE "lagging_instances" (
    "instance_id" BIGINT NOT NULL,
    "followed_to" TEXT NOT NULL DEFAULT '',
    "needs_another" BOOLEAN NOT NULL DEFAULT false,
    "touched_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "lagging_instances_pkey" PRIMARY KEY ("instance_id")
);

-- CreateIndex
CREATE INDEX "task_fields_by_key" ON "task_fields"("field_id", "principal", "queue", "key", "task_id", "rank", "arrived_at", "due_at", "created_at", "excluded");

-- CreateIndex
CREATE INDEX "instance_fields_by_key" ON "instance_fields"("field_id", "key", "instance_id");

-- AddForeignKey
ALTER TABLE "task_fields" ADD CONSTRAINT "task_fields_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "instance_fields" ADD CONSTRAINT "instance_fields_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "lagging_instances" ADD CONSTRAINT "lagging_instances_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE task_fields ALTER COLUMN principal TYPE TEXT COLLATE "C",
  ALTER COLUMN queue TYPE TEXT COLLATE "C", ALTER COLUMN key TYPE TEXT COLLATE "C";
ALTER TABLE instance_fields ALTER COLUMN key TYPE TEXT COLLATE "C";

CREATE INDEX task_fields_by_text ON task_fields USING gin (key gin_trgm_ops)
  WITH (gin_pending_list_limit = 512) WHERE is_text;

-- A hash, since a process's id and a slot may together be too long for an index.
CREATE FUNCTION field_id(process_id text, slot text) RETURNS int8 LANGUAGE sql IMMUTABLE PARALLEL SAFE
  AS $$ SELECT hashtextextended((process_id || ':' || slot) COLLATE "C", 0) $$;

-- Each stored value that is still declared, with its name and whether it is for managers.
-- It is strict, so a row without fields never calls it.
CREATE FUNCTION shown_fields(process text, stored jsonb) RETURNS jsonb LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
BEGIN
  RETURN (
    SELECT jsonb_agg(jsonb_build_array(field -> 'name', stored -> (field ->> 'slot') -> 0, field -> 'forManagers'))
    FROM process_fields p, jsonb_array_elements(p.fields) field
    WHERE p.process_id = process AND jsonb_typeof(stored -> (field ->> 'slot')) = 'array');
END $$;

CREATE FUNCTION index_task_fields() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  -- A claim or a release changes the offers, and not the rows that stand for the task itself.
  keeps_own boolean := TG_OP = 'UPDATE' AND
    (OLD.fields, OLD.process_id, OLD.status, OLD.priority, OLD.due_at, OLD.queued_at) IS NOT DISTINCT FROM
    (NEW.fields, NEW.process_id, NEW.status, NEW.priority, NEW.due_at, NEW.queued_at);
BEGIN
  IF TG_OP = 'UPDATE' THEN
    DELETE FROM task_fields WHERE task_id = NEW.id AND (principal <> '' OR NOT keeps_own);
  END IF;
  INSERT INTO task_fields (task_id, principal, queue, excluded, field_id, key, is_text, rank, arrived_at, due_at, created_at)
  SELECT NEW.id, feed.*, field_id(NEW.process_id, slot), entry ->> 1, slot LIKE '%:text',
    -NEW.priority::int8, coalesce(NEW.queued_at, NEW.created_at), coalesce(NEW.due_at, 'infinity'), NEW.created_at
  FROM jsonb_each(NEW.fields) field (slot, entry), (
    SELECT principal, queue, excluded FROM offers WHERE task_id = NEW.id
    UNION ALL SELECT '', NEW.status::text, NULL WHERE NOT keeps_own
  ) feed
  WHERE jsonb_typeof(entry) = 'array';
  RETURN NULL;
END $$;

-- These read the task's new offers, and triggers fire in the order of their names.
CREATE TRIGGER offers_3_index_fields AFTER INSERT ON tasks FOR EACH ROW
  WHEN (NEW.fields IS NOT NULL) EXECUTE FUNCTION index_task_fields();
CREATE TRIGGER offers_3_reindex_fields AFTER UPDATE ON tasks FOR EACH ROW
  WHEN (NEW.fields IS NOT NULL OR OLD.fields IS NOT NULL) EXECUTE FUNCTION index_task_fields();

CREATE FUNCTION index_instance_fields() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM instance_fields WHERE instance_id = NEW.id;
  INSERT INTO instance_fields (instance_id, field_id, key)
  SELECT NEW.id, field_id(NEW.process_id, slot), entry ->> 1
  FROM jsonb_each(NEW.fields) field (slot, entry) WHERE jsonb_typeof(entry) = 'array';
  RETURN NULL;
END $$;

-- An instance is inserted with empty slots, so only an update has values to index.
CREATE TRIGGER fields_index AFTER UPDATE OF fields ON instances FOR EACH ROW
  WHEN (OLD.fields IS DISTINCT FROM NEW.fields) EXECUTE FUNCTION index_instance_fields();
