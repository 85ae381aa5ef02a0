-- AlterTable
ALTER TABLE "drafts" ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 1;

UPDATE drafts d SET version = ordered.version
FROM (
  SELECT task_id, author_id, row_number() OVER (PARTITION BY task_id ORDER BY updated_at) AS version
  FROM drafts
) ordered
WHERE (d.task_id, d.author_id) = (ordered.task_id, ordered.author_id) AND ordered.version > 1;
