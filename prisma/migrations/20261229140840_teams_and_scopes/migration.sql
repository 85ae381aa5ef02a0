-- The tallies are counted afresh, by whose work each task is. The deltas for that are written last.
DROP TRIGGER tallies_note ON tasks;
TRUNCATE task_deltas, open_tallies, audience_tallies, flow_tallies, completion_tallies;

-- AlterEnum
ALTER TYPE "access_level" ADD VALUE 'auditor' BEFORE 'manager';

-- DropIndex
DROP INDEX "completion_tallies_to_rank";

-- AlterTable
ALTER TABLE "absences" ADD COLUMN     "approving_leads" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "set_by_lead" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "audit_entries" ADD COLUMN     "token" JSONB;

-- AlterTable
ALTER TABLE "completion_tallies" DROP CONSTRAINT "completion_tallies_pkey",
ADD COLUMN     "work" TEXT NOT NULL,
ADD CONSTRAINT "completion_tallies_pkey" PRIMARY KEY ("work", "dimension", "day", "key", "element");

-- AlterTable
ALTER TABLE "facts" ADD COLUMN     "token" JSONB;

-- AlterTable
ALTER TABLE "flow_tallies" DROP CONSTRAINT "flow_tallies_pkey",
ADD COLUMN     "work" TEXT NOT NULL,
ADD CONSTRAINT "flow_tallies_pkey" PRIMARY KEY ("work", "at");

-- AlterTable
ALTER TABLE "instances" ADD COLUMN     "calling_processes" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "notifications" ALTER COLUMN "task_id" DROP NOT NULL;

-- AlterTable
ALTER TABLE "open_tallies" DROP CONSTRAINT "open_tallies_pkey",
ADD COLUMN     "work" TEXT NOT NULL,
ADD CONSTRAINT "open_tallies_pkey" PRIMARY KEY ("work", "dimension", "key");

-- AlterTable
ALTER TABLE "task_deltas" ADD COLUMN     "work" TEXT NOT NULL;

-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "calling_processes" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "tokens" ADD COLUMN     "expires_at" TIMESTAMPTZ(3),
ADD COLUMN     "last_used_at" TIMESTAMPTZ(3),
ADD COLUMN     "scopes" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "teams" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "lead_users" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "lead_groups" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "processes" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "queues" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "teams_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "completion_tallies_to_rank" ON "completion_tallies"("work", "dimension", "day", "key", "element", "completed");

CREATE TRIGGER directory_revise BEFORE INSERT OR UPDATE OR DELETE ON teams EXECUTE FUNCTION revise_directory();

WITH RECURSIVE chain (id, process_id, callers) AS (
  SELECT id, process_id, '{}'::text[] FROM instances
  WHERE parent_id IS NULL AND id IN (SELECT parent_id FROM instances)
  UNION ALL
  SELECT i.id, i.process_id, ARRAY(SELECT DISTINCT unnest(c.callers || c.process_id) ORDER BY 1)
  FROM chain c JOIN instances i ON i.parent_id = c.id
)
UPDATE instances i SET calling_processes = chain.callers FROM chain WHERE chain.id = i.id AND chain.callers <> '{}';

UPDATE tasks t SET calling_processes = i.calling_processes
FROM instances i WHERE i.id = t.instance_id AND i.calling_processes <> '{}';

CREATE INDEX instances_by_caller ON instances USING gin (calling_processes) WHERE calling_processes <> '{}';

-- What is for the managers is for the leads of its processes too.
UPDATE tasks t SET (admitted, offered_to) = (
  SELECT t.admitted || CASE WHEN 'g:access:manager' = ANY (t.admitted) THEN leads END,
    t.offered_to || CASE WHEN 'g:access:manager' = ANY (t.offered_to) THEN leads END
  FROM (SELECT array_agg(DISTINCT 'l:' || p) AS leads FROM unnest(t.process_id || t.calling_processes) p) led
) WHERE process_id IS NOT NULL AND 'g:access:manager' = ANY (admitted || offered_to);

-- Equal for tasks that belong to the same teams, whatever the teams are.
CREATE FUNCTION task_work(process_id text, calling_processes text[], queue text, role text, holder text)
RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN CASE
  WHEN calling_processes <> '{}' THEN '+' || to_hex(hash_array_extended(calling_processes || process_id, 0))
  WHEN process_id IS NOT NULL THEN 'p:' || process_id
  WHEN queue IS NOT NULL AND role IS NOT NULL THEN '+' || to_hex(hash_array_extended(ARRAY[queue, role], 1))
  ELSE coalesce('q:' || queue, 'g:' || role, 'u:' || holder, '-')
END;

CREATE INDEX tasks_by_work ON tasks (
  (task_work(process_id, calling_processes, queue, role, holder)) COLLATE "C",
  status, (-priority::int8), coalesce(queued_at, created_at), id
);

CREATE OR REPLACE FUNCTION note_task_deltas() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO task_deltas
  SELECT * FROM (VALUES
    (-1, OLD.status, OLD.holder, OLD.queue, OLD.offered_to, OLD.process_id, OLD.element_id,
      OLD.completed_by, OLD.created_at, OLD.assigned_at, OLD.due_at, OLD.closed_at,
      task_audience(OLD.holder, OLD.granted, OLD.queue, OLD.offered_to, OLD.admitted, OLD.eligibility), OLD.admitted,
      task_work(OLD.process_id, OLD.calling_processes, OLD.queue, OLD.role, OLD.holder)),
    (1, NEW.status, NEW.holder, NEW.queue, NEW.offered_to, NEW.process_id, NEW.element_id,
      NEW.completed_by, NEW.created_at, NEW.assigned_at, NEW.due_at, NEW.closed_at,
      task_audience(NEW.holder, NEW.granted, NEW.queue, NEW.offered_to, NEW.admitted, NEW.eligibility), NEW.admitted,
      task_work(NEW.process_id, NEW.calling_processes, NEW.queue, NEW.role, NEW.holder))
  ) AS sides (sign, status) WHERE status IS NOT NULL;
  RETURN NULL;
END $$;

CREATE TRIGGER tallies_note AFTER INSERT OR UPDATE OR DELETE ON tasks FOR EACH ROW
  EXECUTE FUNCTION note_task_deltas();

INSERT INTO task_deltas
SELECT 1, status, holder, queue, offered_to, process_id, element_id, completed_by, created_at, assigned_at,
  due_at, closed_at, task_audience(holder, granted, queue, offered_to, admitted, eligibility), admitted,
  task_work(process_id, calling_processes, queue, role, holder)
FROM tasks;

-- The planner knows nothing of a new index's keys until then.
ANALYZE tasks;
