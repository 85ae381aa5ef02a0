-- DropIndex
DROP INDEX "jobs_available_at_id_idx";

-- DropIndex
DROP INDEX "jobs_type_available_at_id_idx";

-- AlterTable
ALTER TABLE "definitions" ADD COLUMN     "retired" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "instances" ADD COLUMN     "current_elements" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "jobs" ADD COLUMN     "suspended" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "suspended" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "suspensions" (
    "root_id" BIGINT NOT NULL,
    "locked_tasks" BIGINT[],

    CONSTRAINT "suspensions_pkey" PRIMARY KEY ("root_id")
);

-- CreateTable
CREATE TABLE "held_work" (
    "id" BIGSERIAL NOT NULL,
    "root_id" BIGINT NOT NULL,
    "follow_up" JSON NOT NULL,
    "origin" JSON NOT NULL,

    CONSTRAINT "held_work_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "batches" (
    "id" BIGSERIAL NOT NULL,
    "process_id" TEXT,
    "request" JSON NOT NULL,
    "reason" TEXT,
    "dry_run" BOOLEAN NOT NULL,
    "status" TEXT NOT NULL,
    "total" INTEGER NOT NULL,
    "done" INTEGER NOT NULL DEFAULT 0,
    "failed" INTEGER NOT NULL DEFAULT 0,
    "created_by" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3),
    "run_at" TIMESTAMPTZ(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "batches_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "batch_items" (
    "batch_id" BIGINT NOT NULL,
    "instance_id" BIGINT NOT NULL,
    "code" TEXT,
    "cause" TEXT,

    CONSTRAINT "batch_items_pkey" PRIMARY KEY ("batch_id","instance_id")
);

-- CreateIndex
CREATE INDEX "held_work_root_id_id_idx" ON "held_work"("root_id", "id");

-- CreateIndex
CREATE INDEX "batches_run_at_idx" ON "batches"("run_at");

-- CreateIndex
CREATE INDEX "jobs_type_suspended_available_at_id_idx" ON "jobs"("type", "suspended", "available_at", "id");

-- CreateIndex
CREATE INDEX "jobs_suspended_available_at_id_idx" ON "jobs"("suspended", "available_at", "id");

-- AddForeignKey
ALTER TABLE "suspensions" ADD CONSTRAINT "suspensions_root_id_fkey" FOREIGN KEY ("root_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "held_work" ADD CONSTRAINT "held_work_root_id_fkey" FOREIGN KEY ("root_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "batch_items" ADD CONSTRAINT "batch_items_batch_id_fkey" FOREIGN KEY ("batch_id") REFERENCES "batches"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE INDEX "audit_entries_subject_id_idx" ON "audit_entries"("subject", "id");

CREATE INDEX instances_active_by_version ON instances (definition_id) WHERE status = 'active';
CREATE INDEX batch_items_to_do ON batch_items (batch_id, instance_id) WHERE code IS NULL;

-- The elements that hold a token in a checkpoint or an item. SQL cannot read JSON that has the
-- escapes which are replaced here.
CREATE FUNCTION elements_inside(stored json) RETURNS text[] LANGUAGE sql IMMUTABLE STRICT AS $$
  WITH RECURSIVE inside (token) AS (
    SELECT json_array_elements(coalesce(readable->'process', readable)->'children')
    FROM (SELECT regexp_replace(stored::text, '\\u(0000|d[89a-f]..)', '\\u0020', 'gi')::json) cleaned (readable)
    UNION ALL SELECT json_array_elements(token->'children') FROM inside
  ) SELECT ARRAY(SELECT DISTINCT token->>'elementId' FROM inside)
$$;

UPDATE instances SET current_elements = elements_inside(checkpoint) WHERE status = 'active';

-- Nothing has the first variables of these, so they cannot be restarted.
INSERT INTO stored_settings (name, value)
SELECT 'last_without_submission', to_jsonb(max(id)) FROM instances HAVING count(*) > 0;
