-- CreateTable
CREATE TABLE "directory_revision" (
    "id" BOOLEAN NOT NULL,
    "revision" BIGINT NOT NULL,

    CONSTRAINT "directory_revision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "drafts" (
    "task_id" BIGINT NOT NULL,
    "author_id" TEXT NOT NULL,
    "content" JSON NOT NULL,
    "handed_on" BOOLEAN NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "drafts_pkey" PRIMARY KEY ("task_id","author_id")
);

-- CreateTable
CREATE TABLE "comments" (
    "id" BIGSERIAL NOT NULL,
    "task_id" BIGINT NOT NULL,
    "root_instance_id" BIGINT,
    "author_id" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "mentions" TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "comments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "attachments" (
    "id" BIGSERIAL NOT NULL,
    "task_id" BIGINT,
    "root_instance_id" BIGINT,
    "author_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "attachments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "saved_views" (
    "id" BIGSERIAL NOT NULL,
    "owner_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "filters" JSONB NOT NULL,
    "shared" BOOLEAN NOT NULL,
    "group_id" TEXT,

    CONSTRAINT "saved_views_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "outbox" (
    "fact_id" BIGINT NOT NULL,

    CONSTRAINT "outbox_pkey" PRIMARY KEY ("fact_id")
);

-- CreateTable
CREATE TABLE "notifications" (
    "id" BIGSERIAL NOT NULL,
    "user_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "task_id" BIGINT NOT NULL,
    "count" INTEGER NOT NULL,
    "actor" TEXT,
    "in_app" BOOLEAN NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "read_at" TIMESTAMPTZ(3),
    "mail_at" TIMESTAMPTZ(3),

    CONSTRAINT "notifications_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "notification_settings" (
    "user_id" TEXT NOT NULL,
    "choices" JSONB NOT NULL,

    CONSTRAINT "notification_settings_pkey" PRIMARY KEY ("user_id")
);

-- CreateTable
CREATE TABLE "distributors" (
    "id" BIGSERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "target" JSONB NOT NULL,
    "secret" TEXT,
    "active" BOOLEAN NOT NULL,

    CONSTRAINT "distributors_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "deliveries" (
    "id" BIGSERIAL NOT NULL,
    "distributor_id" BIGINT NOT NULL,
    "message_id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "task_id" BIGINT,
    "message" JSON NOT NULL,
    "status" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "last_error" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "run_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "deliveries_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "comments_task_id_id_idx" ON "comments"("task_id", "id");

-- CreateIndex
CREATE INDEX "comments_root_instance_id_id_idx" ON "comments"("root_instance_id", "id");

-- CreateIndex
CREATE INDEX "attachments_task_id_id_idx" ON "attachments"("task_id", "id");

-- CreateIndex
CREATE INDEX "attachments_root_instance_id_id_idx" ON "attachments"("root_instance_id", "id");

-- CreateIndex
CREATE INDEX "saved_views_owner_id_idx" ON "saved_views"("owner_id");

-- CreateIndex
CREATE INDEX "notifications_user_id_created_at_id_idx" ON "notifications"("user_id", "created_at", "id");

-- CreateIndex
CREATE INDEX "notifications_task_id_idx" ON "notifications"("task_id");

-- CreateIndex
CREATE INDEX "notifications_created_at_idx" ON "notifications"("created_at");

-- CreateIndex
CREATE UNIQUE INDEX "notifications_user_id_kind_topic_key" ON "notifications"("user_id", "kind", "topic");

-- CreateIndex
CREATE INDEX "deliveries_distributor_id_status_run_at_id_idx" ON "deliveries"("distributor_id", "status", "run_at", "id");

-- CreateIndex
CREATE INDEX "deliveries_status_id_idx" ON "deliveries"("status", "id");

-- CreateIndex
CREATE INDEX "deliveries_task_id_id_idx" ON "deliveries"("task_id", "id");

-- AddForeignKey
ALTER TABLE "drafts" ADD CONSTRAINT "drafts_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "drafts" ADD CONSTRAINT "drafts_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "comments" ADD CONSTRAINT "comments_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "comments" ADD CONSTRAINT "comments_root_instance_id_fkey" FOREIGN KEY ("root_instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "comments" ADD CONSTRAINT "comments_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_root_instance_id_fkey" FOREIGN KEY ("root_instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "saved_views" ADD CONSTRAINT "saved_views_owner_id_fkey" FOREIGN KEY ("owner_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notification_settings" ADD CONSTRAINT "notification_settings_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_distributor_id_fkey" FOREIGN KEY ("distributor_id") REFERENCES "distributors"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE INDEX notifications_to_mail ON notifications (mail_at) WHERE mail_at IS NOT NULL;
CREATE INDEX attachments_unused ON attachments (author_id) WHERE task_id IS NULL AND root_instance_id IS NULL;
CREATE UNIQUE INDEX one_mail_server ON distributors (kind) WHERE kind = 'email';

-- A claim fires none of the next three triggers.
CREATE FUNCTION delete_drafts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM drafts WHERE task_id = OLD.id;
  RETURN NULL;
END $$;

CREATE TRIGGER drafts_delete AFTER UPDATE ON tasks FOR EACH ROW
  WHEN (NEW.status <> 'open')
  EXECUTE FUNCTION delete_drafts();

CREATE FUNCTION hand_on_draft() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE drafts SET handed_on = true WHERE task_id = OLD.id AND author_id = OLD.holder;
  RETURN NULL;
END $$;

CREATE TRIGGER drafts_hand_on AFTER UPDATE ON tasks FOR EACH ROW
  WHEN (OLD.holder IS NOT NULL AND NEW.holder IS DISTINCT FROM OLD.holder)
  EXECUTE FUNCTION hand_on_draft();

CREATE FUNCTION add_to_outbox() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO outbox (fact_id) VALUES (NEW.id);
  RETURN NULL;
END $$;

CREATE TRIGGER outbox_add AFTER INSERT ON facts FOR EACH ROW
  WHEN (NEW.type = ANY ('{announced,released,reassigned,offered,enqueued,reopened,escalated,completed,cancelled}')
    OR NEW.detail @> '{"changes": {"locked": false}}')
  EXECUTE FUNCTION add_to_outbox();

CREATE FUNCTION revise_directory() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO directory_revision AS r VALUES (true, 1) ON CONFLICT (id) DO UPDATE SET revision = r.revision + 1;
  RETURN NULL;
END $$;

-- BEFORE, so that every writer takes this lock ahead of its row locks.
CREATE TRIGGER directory_revise BEFORE UPDATE OF access, groups, active OR DELETE ON users
  EXECUTE FUNCTION revise_directory();
CREATE TRIGGER directory_revise BEFORE INSERT OR UPDATE OR DELETE ON queues EXECUTE FUNCTION revise_directory();
CREATE TRIGGER directory_revise BEFORE DELETE ON tokens EXECUTE FUNCTION revise_directory();
CREATE TRIGGER directory_revise BEFORE DELETE ON sessions EXECUTE FUNCTION revise_directory();
