ALTER TABLE "tasks" ADD COLUMN "filled_name" TEXT;
