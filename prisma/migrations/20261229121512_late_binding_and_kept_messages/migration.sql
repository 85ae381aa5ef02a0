-- AlterTable
ALTER TABLE "definitions" ADD COLUMN     "form_stems" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "zeebe_messages" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "deployed_decisions" ADD COLUMN     "file_id" BIGINT,
ADD COLUMN     "version_tag" TEXT,
ALTER COLUMN "compiled" DROP NOT NULL;

-- AlterTable
ALTER TABLE "deployments" ADD COLUMN     "compiler" TEXT,
ADD COLUMN     "notices" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "instances" ADD COLUMN     "start_key" TEXT;

-- CreateTable
CREATE TABLE "deployed_forms" (
    "id" BIGSERIAL NOT NULL,
    "form_id" TEXT,
    "name" TEXT NOT NULL,
    "name_stem" TEXT NOT NULL,
    "id_stem" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "version_tag" TEXT,
    "uses" JSONB NOT NULL,
    "alone" BOOLEAN NOT NULL,
    "compiled" JSON NOT NULL,
    "content_hash" TEXT NOT NULL,
    "deployment_id" BIGINT NOT NULL,

    CONSTRAINT "deployed_forms_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "kept_messages" (
    "id" BIGSERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "correlation_key" TEXT NOT NULL,
    "message_id" TEXT,
    "instance_id" BIGINT,
    "variables" JSON,
    "reached" TEXT[],
    "sent_by" TEXT,
    "sender_id" BIGINT,
    "sent_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "kept_messages_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "deployed_forms_name_stem_idx" ON "deployed_forms" USING HASH ("name_stem");

-- CreateIndex
CREATE INDEX "deployed_forms_id_stem_idx" ON "deployed_forms" USING HASH ("id_stem");

-- CreateIndex
CREATE INDEX "deployed_forms_deployment_id_idx" ON "deployed_forms"("deployment_id");

-- CreateIndex
CREATE INDEX "kept_messages_correlation_key_name_id_idx" ON "kept_messages"("correlation_key", "name", "id");

-- CreateIndex
CREATE INDEX "kept_messages_message_id_idx" ON "kept_messages"("message_id");

-- CreateIndex
CREATE INDEX "kept_messages_instance_id_idx" ON "kept_messages"("instance_id");

-- CreateIndex
CREATE INDEX "kept_messages_sender_id_idx" ON "kept_messages"("sender_id");

-- CreateIndex
CREATE INDEX "kept_messages_expires_at_idx" ON "kept_messages"("expires_at");

-- AddForeignKey
ALTER TABLE "deployed_decisions" ADD CONSTRAINT "deployed_decisions_file_id_fkey" FOREIGN KEY ("file_id") REFERENCES "deployed_files"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deployed_forms" ADD CONSTRAINT "deployed_forms_deployment_id_fkey" FOREIGN KEY ("deployment_id") REFERENCES "deployments"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "kept_messages" ADD CONSTRAINT "kept_messages_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "kept_messages" ADD CONSTRAINT "kept_messages_sender_id_fkey" FOREIGN KEY ("sender_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE INDEX instances_by_start_key ON instances (start_key, process_id)
  WHERE start_key IS NOT NULL AND status = 'active';

-- An instance first passes the start event that set it off.
UPDATE instances i SET start_key = business_key
WHERE status = 'active' AND parent_id IS NULL AND business_key IS NOT NULL AND EXISTS (
  SELECT FROM start_triggers t WHERE t.process_id = i.process_id AND t.kind = 'message'
    AND strpos(i.checkpoint::text, '"passed":[' || to_json(t.element_id)::text) > 0);
