-- AlterTable
ALTER TABLE "instances" ADD COLUMN     "job_done" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "outcome" TEXT;

-- AlterTable
ALTER TABLE "notifications" ADD COLUMN     "case_id" BIGINT;

-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "asked_from" BIGINT,
ADD COLUMN     "shares_data" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "users" ADD COLUMN     "attributes" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "manager" TEXT;

-- CreateTable
CREATE TABLE "submissions" (
    "instance_id" BIGINT NOT NULL,
    "variables" JSON NOT NULL,

    CONSTRAINT "submissions_pkey" PRIMARY KEY ("instance_id")
);

-- CreateTable
CREATE TABLE "case_messages" (
    "id" BIGSERIAL NOT NULL,
    "instance_id" BIGINT NOT NULL,
    "author_id" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "case_messages_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ended_cases" (
    "instance_id" BIGINT NOT NULL,

    CONSTRAINT "ended_cases_pkey" PRIMARY KEY ("instance_id")
);

-- CreateIndex
CREATE INDEX "case_messages_instance_id_id_idx" ON "case_messages"("instance_id", "id");

-- CreateIndex
CREATE INDEX "notifications_case_id_idx" ON "notifications"("case_id");

-- AddForeignKey
ALTER TABLE "submissions" ADD CONSTRAINT "submissions_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "case_messages" ADD CONSTRAINT "case_messages_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "case_messages" ADD CONSTRAINT "case_messages_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_case_id_fkey" FOREIGN KEY ("case_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE INDEX tasks_by_asker ON tasks (asked_from) WHERE asked_from IS NOT NULL;

CREATE FUNCTION cancel_questions() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM tasks WHERE asked_from = NEW.id) THEN
    WITH lapsed AS (
      UPDATE tasks SET status = 'cancelled', closed_at = NEW.closed_at, locked = false, version = version + 1
      WHERE asked_from = NEW.id AND status = 'open' RETURNING id, version
    )
    INSERT INTO facts (task_id, version, type, actor, at, detail)
    SELECT id, version, 'cancelled', 'system', NEW.closed_at, '{"cause": "question_lapsed"}' FROM lapsed;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER questions_cancel AFTER UPDATE ON tasks FOR EACH ROW
  WHEN (OLD.status = 'open' AND NEW.status <> 'open')
  EXECUTE FUNCTION cancel_questions();

-- SQL cannot read JSON text that has these escapes anywhere in it.
CREATE TEMPORARY TABLE named_ends ON COMMIT DROP AS
  SELECT d.id AS definition_id, node.key AS element_id,
    regexp_replace(node.value->>'name', '[$#]\{[^}]*\}|^=[^=>].*', '…', 'g') AS name
  FROM definitions d,
    json_each(regexp_replace(d.compiled::text, '\\u(0000|d[89a-f]..)', '\\u0020', 'gi')::json->'nodes') node
  WHERE node.value->>'kind' = 'endEvent' AND node.value->>'parent' IS NULL AND node.value->>'name' IS NOT NULL;

UPDATE instances i SET outcome = e.name FROM named_ends e
WHERE i.status = 'completed' AND e.definition_id = i.definition_id
  AND e.element_id = i.end_events[cardinality(i.end_events)];

-- Nothing says whether a job has been done, so a case that may have had one is not withdrawn.
UPDATE instances SET job_done = true
WHERE root_id IN (SELECT id FROM instances WHERE status = 'active')
  AND definition_id IN (SELECT id FROM definitions WHERE strpos(compiled::text, '"kind":"job"') > 0);

CREATE FUNCTION note_ended_case() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO ended_cases (instance_id)
  SELECT NEW.id FROM users WHERE id = NEW.started_by AND kind = 'person' ON CONFLICT DO NOTHING;
  RETURN NULL;
END $$;

CREATE TRIGGER case_ends AFTER UPDATE ON instances FOR EACH ROW
  WHEN (OLD.status = 'active' AND NEW.status <> 'active' AND NEW.parent_id IS NULL)
  EXECUTE FUNCTION note_ended_case();
CREATE TRIGGER case_ends_at_once AFTER INSERT ON instances FOR EACH ROW
  WHEN (NEW.status <> 'active' AND NEW.parent_id IS NULL)
  EXECUTE FUNCTION note_ended_case();
