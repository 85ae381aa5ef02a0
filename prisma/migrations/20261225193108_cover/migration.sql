-- CreateTable
CREATE TABLE "offboardings" (
    "id" BIGSERIAL NOT NULL,
    "user_id" TEXT NOT NULL,
    "started_by" TEXT NOT NULL,
    "successor" TEXT,
    "override_reason" TEXT,
    "release_rest" BOOLEAN NOT NULL,
    "total" INTEGER NOT NULL,
    "moved" INTEGER NOT NULL DEFAULT 0,
    "released" INTEGER NOT NULL DEFAULT 0,
    "failed" INTEGER NOT NULL DEFAULT 0,
    "last_task_id" BIGINT NOT NULL DEFAULT 0,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "offboardings_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "offboarding_failures" (
    "offboarding_id" BIGINT NOT NULL,
    "task_id" BIGINT NOT NULL,
    "task_name" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "detail" TEXT NOT NULL,

    CONSTRAINT "offboarding_failures_pkey" PRIMARY KEY ("offboarding_id","task_id")
);

-- CreateIndex
CREATE INDEX "offboardings_user_id_id_idx" ON "offboardings"("user_id", "id");

-- CreateIndex
CREATE INDEX "offboardings_finished_at_idx" ON "offboardings"("finished_at");

-- AddForeignKey
ALTER TABLE "offboarding_failures" ADD CONSTRAINT "offboarding_failures_offboarding_id_fkey" FOREIGN KEY ("offboarding_id") REFERENCES "offboardings"("id") ON DELETE CASCADE ON UPDATE CASCADE;


-- Equal for open tasks that are stranded together, whom they exclude aside.
CREATE FUNCTION task_audience(
  holder text, granted bool, queue text, offered_to text[], admitted text[], eligibility jsonb
) RETURNS int8 LANGUAGE sql IMMUTABLE RETURN CASE
  WHEN holder IS NOT NULL THEN hash_array_extended(holder || admitted, granted::int4)
  ELSE hash_array_extended(
    queue || offered_to || ','::text || admitted,
    2 + coalesce(jsonb_array_length(nullif(eligibility->'excludedUsers', 'null')), 0)
  )
END;

CREATE INDEX tasks_by_audience
  ON tasks (task_audience(holder, granted, queue, offered_to, admitted, eligibility), coalesce(due_at, 'infinity'), id)
  WHERE status = 'open';
CREATE INDEX tasks_with_failed_eligibility ON tasks (coalesce(due_at, 'infinity'), id)
  WHERE status = 'open' AND holder IS NULL AND eligibility->'failed' <> '[]';
