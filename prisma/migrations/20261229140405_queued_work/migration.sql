-- AlterTable
ALTER TABLE "incidents" ADD COLUMN     "digest" TEXT;

-- AlterTable
ALTER TABLE "instance_parts" ADD COLUMN     "value_id" TEXT,
ALTER COLUMN "value" DROP NOT NULL;

-- AlterTable
ALTER TABLE "timers" ALTER COLUMN "run_at" DROP NOT NULL;

-- CreateTable
CREATE TABLE "shared_values" (
    "id" TEXT NOT NULL,
    "value" JSON NOT NULL,

    CONSTRAINT "shared_values_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "work_queue" (
    "id" BIGSERIAL NOT NULL,
    "root_id" BIGINT NOT NULL,
    "instance_id" BIGINT NOT NULL,
    "type" TEXT NOT NULL,
    "detail" JSON NOT NULL,
    "value_id" TEXT,
    "origin" JSON NOT NULL,
    "turn" BIGINT NOT NULL,
    "run_at" TIMESTAMPTZ(3) NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "failure" TEXT,
    "incident_id" BIGINT,

    CONSTRAINT "work_queue_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "incident_repeats" (
    "instance_id" BIGINT NOT NULL,
    "key" TEXT NOT NULL,
    "incident_id" BIGINT NOT NULL,

    CONSTRAINT "incident_repeats_pkey" PRIMARY KEY ("instance_id","key")
);

-- CreateIndex
CREATE INDEX "work_queue_root_id_turn_id_idx" ON "work_queue"("root_id", "turn", "id");

-- CreateIndex
CREATE INDEX "work_queue_instance_id_idx" ON "work_queue"("instance_id");

-- CreateIndex
CREATE INDEX "work_queue_incident_id_idx" ON "work_queue"("incident_id");

-- CreateIndex
CREATE INDEX "incident_repeats_incident_id_idx" ON "incident_repeats"("incident_id");

-- CreateIndex
CREATE UNIQUE INDEX "incidents_instance_id_digest_key" ON "incidents"("instance_id", "digest");

-- AddForeignKey
ALTER TABLE "instance_parts" ADD CONSTRAINT "instance_parts_value_id_fkey" FOREIGN KEY ("value_id") REFERENCES "shared_values"("id") ON DELETE NO ACTION ON UPDATE NO ACTION;

-- AddForeignKey
ALTER TABLE "work_queue" ADD CONSTRAINT "work_queue_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "work_queue" ADD CONSTRAINT "work_queue_incident_id_fkey" FOREIGN KEY ("incident_id") REFERENCES "incidents"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "incident_repeats" ADD CONSTRAINT "incident_repeats_incident_id_fkey" FOREIGN KEY ("incident_id") REFERENCES "incidents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE incident_repeats ALTER COLUMN key TYPE TEXT COLLATE "C";
ALTER TABLE shared_values ALTER COLUMN id TYPE TEXT COLLATE "C";
ALTER TABLE instance_parts ALTER COLUMN value_id TYPE TEXT COLLATE "C";
ALTER TABLE work_queue ALTER COLUMN value_id TYPE TEXT COLLATE "C";

CREATE INDEX instance_parts_by_value ON instance_parts (value_id) WHERE value_id IS NOT NULL;
CREATE INDEX work_queue_by_turn ON work_queue (turn, id) WHERE incident_id IS NULL;

CREATE FUNCTION release_shared_values() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  released text;
BEGIN
  FOR released IN SELECT DISTINCT value_id FROM old_parts WHERE value_id IS NOT NULL LOOP
    DELETE FROM shared_values
    WHERE id = released AND NOT EXISTS (SELECT FROM instance_parts WHERE value_id = released);
  END LOOP;
  RETURN NULL;
END $$;

CREATE TRIGGER values_release_replaced AFTER UPDATE ON instance_parts REFERENCING OLD TABLE AS old_parts
  FOR EACH STATEMENT EXECUTE FUNCTION release_shared_values();
CREATE TRIGGER values_release_deleted AFTER DELETE ON instance_parts REFERENCING OLD TABLE AS old_parts
  FOR EACH STATEMENT EXECUTE FUNCTION release_shared_values();

CREATE FUNCTION lock_message_keys(keys text[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('baton.messages'), slot)
  FROM (SELECT DISTINCT hashtext(key) & 1023 AS slot FROM unnest(keys) AS key ORDER BY 1) slots;
END $$;

CREATE FUNCTION lock_briefly(instance_ids int8[], keys text[]) RETURNS boolean LANGUAGE plpgsql
SET lock_timeout = '200ms' AS $$
BEGIN
  PERFORM FROM instances WHERE id = ANY (ARRAY(SELECT root_id FROM instances WHERE id = ANY (instance_ids)))
  ORDER BY id FOR NO KEY UPDATE;
  PERFORM lock_message_keys(keys);
  RETURN true;
EXCEPTION WHEN lock_not_available THEN
  RETURN false;
END $$;
