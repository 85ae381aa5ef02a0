-- AlterTable
ALTER TABLE "definitions" ADD COLUMN     "history_days" INTEGER;

-- CreateTable
CREATE TABLE "erasures" (
    "pseudonym" TEXT NOT NULL,
    "user_id" TEXT,
    "has_namesake" BOOLEAN NOT NULL,
    "position" JSONB,

    CONSTRAINT "erasures_pkey" PRIMARY KEY ("pseudonym")
);

-- CreateTable
CREATE TABLE "erasure_mentions" (
    "pseudonym" TEXT NOT NULL,
    "subject" TEXT NOT NULL,

    CONSTRAINT "erasure_mentions_pkey" PRIMARY KEY ("pseudonym","subject")
);

-- CreateTable
CREATE TABLE "process_retentions" (
    "process_id" TEXT NOT NULL,
    "days" INTEGER,

    CONSTRAINT "process_retentions_pkey" PRIMARY KEY ("process_id")
);

-- CreateTable
CREATE TABLE "variable_changes" (
    "id" BIGSERIAL NOT NULL,
    "instance_id" BIGINT NOT NULL,
    "actor" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "name" TEXT NOT NULL,
    "values" JSON NOT NULL,

    CONSTRAINT "variable_changes_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "erasures_user_id_key" ON "erasures"("user_id");

-- CreateIndex
CREATE INDEX "variable_changes_instance_id_id_idx" ON "variable_changes"("instance_id", "id");

-- CreateIndex
CREATE INDEX "audit_entries_action_at_id_idx" ON "audit_entries"("action", "at", "id");

-- AddForeignKey
ALTER TABLE "erasure_mentions" ADD CONSTRAINT "erasure_mentions_pseudonym_fkey" FOREIGN KEY ("pseudonym") REFERENCES "erasures"("pseudonym") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "variable_changes" ADD CONSTRAINT "variable_changes_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Each version of a process can have a period of its own.
DROP INDEX instances_to_purge;
CREATE INDEX instances_to_purge ON instances (definition_id, ended_at)
  WHERE parent_id IS NULL AND ended_at IS NOT NULL AND purged_at IS NULL;
CREATE INDEX called_instances_by_root ON instances (root_id) WHERE parent_id IS NOT NULL;

-- The audit log forgets the names and addresses that it was given.
UPDATE audit_entries SET detail = detail - 'name' WHERE action = 'user.created';
UPDATE audit_entries
SET detail = detail || (SELECT jsonb_object_agg(key, 'changed') FROM jsonb_object_keys(detail) key WHERE key IN ('name', 'email'))
WHERE action = 'user.updated' AND detail ?| '{name,email}';

-- An approved cover named two people inside a sentence. An id has no comma.
UPDATE facts SET detail = detail || jsonb_build_object('reason', NULL, 'causeParameters', jsonb_build_object(
  'owner', substring(detail->>'reason' FROM '^Cover for ([^,]+),'),
  'approver', substring(detail->>'reason' FROM ', approved by ([^,]+)$')))
WHERE type = 'reassigned' AND actor = 'system' AND detail->>'cause' = 'absence'
  AND detail->>'reason' ~ '^Cover for [^,]+, approved by [^,]+$';
