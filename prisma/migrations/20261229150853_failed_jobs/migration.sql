-- AlterTable
ALTER TABLE "incidents" ADD COLUMN     "job_id" BIGINT,
ADD COLUMN     "job_retries" INTEGER,
ADD COLUMN     "job_type" TEXT;

-- CreateIndex
CREATE INDEX "incidents_job_id_idx" ON "incidents"("job_id");
