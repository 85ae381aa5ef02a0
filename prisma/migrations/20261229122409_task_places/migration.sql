-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "place" JSONB;
