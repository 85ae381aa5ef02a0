-- AlterTable
ALTER TABLE "instances" ADD COLUMN     "purged_at" TIMESTAMPTZ(3);

-- CreateIndex
CREATE INDEX "facts_at_id_idx" ON "facts"("at", "id");

CREATE INDEX instances_to_purge ON instances (ended_at)
  WHERE parent_id IS NULL AND ended_at IS NOT NULL AND purged_at IS NULL;
