CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- CreateEnum
CREATE TYPE "actor_kind" AS ENUM ('person', 'service');

-- CreateEnum
CREATE TYPE "access_level" AS ENUM ('worker', 'manager', 'admin');

-- CreateEnum
CREATE TYPE "task_status" AS ENUM ('open', 'completed', 'cancelled');

-- CreateTable
CREATE TABLE "absences" (
    "id" BIGSERIAL NOT NULL,
    "user_id" TEXT NOT NULL,
    "substitute" TEXT,
    "starts_at" TIMESTAMPTZ(3) NOT NULL,
    "ends_at" TIMESTAMPTZ(3) NOT NULL,
    "set_by" TEXT NOT NULL,
    "approved_by" TEXT,

    CONSTRAINT "absences_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "deployments" (
    "id" BIGSERIAL NOT NULL,
    "deployed_by" TEXT NOT NULL,
    "deployed_at" TIMESTAMPTZ(3) NOT NULL,
    "warnings" JSONB NOT NULL,

    CONSTRAINT "deployments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "deployed_files" (
    "id" BIGSERIAL NOT NULL,
    "deployment_id" BIGINT NOT NULL,
    "name" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "deployed_files_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "definitions" (
    "id" BIGSERIAL NOT NULL,
    "process_id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "documentation" TEXT,
    "compiled" JSON NOT NULL,
    "content_hash" TEXT NOT NULL,
    "startable" BOOLEAN NOT NULL,
    "restricted" BOOLEAN NOT NULL,
    "starter_users" TEXT[],
    "starter_groups" TEXT[],
    "has_start_form" BOOLEAN NOT NULL,
    "deployment_id" BIGINT NOT NULL,
    "file_id" BIGINT NOT NULL,

    CONSTRAINT "definitions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "deployed_decisions" (
    "id" BIGSERIAL NOT NULL,
    "decision_id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "compiled" JSON NOT NULL,
    "content_hash" TEXT NOT NULL,
    "deployment_id" BIGINT NOT NULL,

    CONSTRAINT "deployed_decisions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "users" (
    "id" TEXT NOT NULL,
    "kind" "actor_kind" NOT NULL DEFAULT 'person',
    "name" TEXT NOT NULL,
    "email" TEXT,
    "access" "access_level" NOT NULL DEFAULT 'worker',
    "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "active" BOOLEAN NOT NULL DEFAULT true,
    "password_hash" TEXT,
    "time_zone" TEXT,
    "locale" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "oidc_issuer" TEXT,
    "oidc_subject" TEXT,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "groups" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "groups_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tokens" (
    "id" BIGSERIAL NOT NULL,
    "user_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "hash" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "sign_in_buckets" (
    "key" TEXT NOT NULL,
    "empty_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sign_in_buckets_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "audit_entries" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "detail" JSONB NOT NULL,

    CONSTRAINT "audit_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "stored_settings" (
    "name" TEXT NOT NULL,
    "value" JSONB NOT NULL,

    CONSTRAINT "stored_settings_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "idempotent_answers" (
    "actor" TEXT NOT NULL,
    "key_hash" TEXT NOT NULL,
    "request_hash" TEXT NOT NULL,
    "status" INTEGER,
    "body" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "idempotent_answers_pkey" PRIMARY KEY ("actor","key_hash")
);

-- CreateTable
CREATE TABLE "instances" (
    "id" BIGSERIAL NOT NULL,
    "root_id" BIGINT NOT NULL,
    "parent_id" BIGINT,
    "parent_key" TEXT,
    "definition_id" BIGINT NOT NULL,
    "process_id" TEXT NOT NULL,
    "business_key" TEXT,
    "status" TEXT NOT NULL,
    "started_by" TEXT,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3),
    "end_events" TEXT[],
    "checkpoint" JSON NOT NULL,

    CONSTRAINT "instances_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "instance_parts" (
    "instance_id" BIGINT NOT NULL,
    "key" TEXT NOT NULL,
    "value" JSON NOT NULL,

    CONSTRAINT "instance_parts_pkey" PRIMARY KEY ("instance_id","key")
);

-- CreateTable
CREATE TABLE "timers" (
    "instance_id" BIGINT NOT NULL,
    "key" TEXT NOT NULL,
    "element_id" TEXT NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "run_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "timers_pkey" PRIMARY KEY ("instance_id","key")
);

-- CreateTable
CREATE TABLE "jobs" (
    "id" BIGSERIAL NOT NULL,
    "instance_id" BIGINT NOT NULL,
    "key" TEXT NOT NULL,
    "element_id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "retries" INTEGER NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "last_failure" TEXT,
    "lease_id" TEXT,
    "available_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "jobs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "subscriptions" (
    "instance_id" BIGINT NOT NULL,
    "key" TEXT NOT NULL,
    "element_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "correlation_key" TEXT NOT NULL,

    CONSTRAINT "subscriptions_pkey" PRIMARY KEY ("instance_id","key")
);

-- CreateTable
CREATE TABLE "incidents" (
    "id" BIGSERIAL NOT NULL,
    "instance_id" BIGINT NOT NULL,
    "key" TEXT NOT NULL,
    "element_id" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "detail" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "incidents_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "start_triggers" (
    "id" BIGSERIAL NOT NULL,
    "process_id" TEXT NOT NULL,
    "definition_id" BIGINT NOT NULL,
    "element_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT,
    "schedule" JSON,
    "run_at" TIMESTAMPTZ(3),

    CONSTRAINT "start_triggers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tasks" (
    "id" BIGSERIAL NOT NULL,
    "version" INTEGER NOT NULL,
    "status" "task_status" NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "summary" TEXT,
    "priority" INTEGER NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "follow_up_at" TIMESTAMPTZ(3),
    "holder_snoozed" BOOLEAN NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "created_by" TEXT,
    "closed_at" TIMESTAMPTZ(3),
    "completed_by" TEXT,
    "process_id" TEXT,
    "process_name" TEXT,
    "instance_id" BIGINT,
    "root_instance_id" BIGINT,
    "element_id" TEXT,
    "wait_key" TEXT,
    "business_key" TEXT,
    "holder" TEXT,
    "assigned_by" TEXT,
    "assigned_at" TIMESTAMPTZ(3),
    "granted" BOOLEAN NOT NULL,
    "covering_for" TEXT,
    "covered_grant" BOOLEAN NOT NULL,
    "role" TEXT,
    "queue" TEXT,
    "queued_at" TIMESTAMPTZ(3),
    "locked" BOOLEAN NOT NULL,
    "escalate_at" TIMESTAMPTZ(3),
    "escalate_to" TEXT,
    "escalated_at" TIMESTAMPTZ(3),
    "eligibility" JSONB NOT NULL,
    "admitted" TEXT[],
    "offered_to" TEXT[],

    CONSTRAINT "tasks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "offers" (
    "task_id" BIGINT NOT NULL,
    "principal" TEXT NOT NULL,
    "queue" TEXT NOT NULL,
    "excluded" JSONB,
    "rank" BIGINT NOT NULL,
    "arrived_at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "offers_pkey" PRIMARY KEY ("task_id","principal")
);

-- CreateTable
CREATE TABLE "facts" (
    "id" BIGSERIAL NOT NULL,
    "task_id" BIGINT NOT NULL,
    "version" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "detail" JSONB NOT NULL,

    CONSTRAINT "facts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "task_texts" (
    "task_id" BIGINT NOT NULL,
    "open" BOOLEAN NOT NULL DEFAULT true,
    "header_text" TEXT NOT NULL,
    "value_text" TEXT NOT NULL,

    CONSTRAINT "task_texts_pkey" PRIMARY KEY ("task_id")
);

-- CreateTable
CREATE TABLE "task_records" (
    "task_id" BIGINT NOT NULL,
    "form" JSONB,
    "shown" JSONB NOT NULL,
    "submitted" JSONB NOT NULL,

    CONSTRAINT "task_records_pkey" PRIMARY KEY ("task_id")
);

-- CreateTable
CREATE TABLE "queues" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "users" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "everyone" BOOLEAN NOT NULL DEFAULT false,
    "active" BOOLEAN NOT NULL DEFAULT true,
    "return_after_minutes" INTEGER,

    CONSTRAINT "queues_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "absences_user_id_ends_at_idx" ON "absences"("user_id", "ends_at");

-- CreateIndex
CREATE INDEX "absences_ends_at_idx" ON "absences"("ends_at");

-- CreateIndex
CREATE UNIQUE INDEX "deployed_files_deployment_id_name_key" ON "deployed_files"("deployment_id", "name");

-- CreateIndex
CREATE INDEX "definitions_deployment_id_idx" ON "definitions"("deployment_id");

-- CreateIndex
CREATE UNIQUE INDEX "definitions_process_id_version_key" ON "definitions"("process_id", "version");

-- CreateIndex
CREATE INDEX "deployed_decisions_deployment_id_idx" ON "deployed_decisions"("deployment_id");

-- CreateIndex
CREATE UNIQUE INDEX "deployed_decisions_decision_id_version_key" ON "deployed_decisions"("decision_id", "version");

-- CreateIndex
CREATE INDEX "users_groups_idx" ON "users" USING GIN ("groups");

-- CreateIndex
CREATE UNIQUE INDEX "users_oidc_issuer_oidc_subject_key" ON "users"("oidc_issuer", "oidc_subject");

-- CreateIndex
CREATE UNIQUE INDEX "tokens_hash_key" ON "tokens"("hash");

-- CreateIndex
CREATE INDEX "tokens_user_id_idx" ON "tokens"("user_id");

-- CreateIndex
CREATE INDEX "sessions_user_id_idx" ON "sessions"("user_id");

-- CreateIndex
CREATE INDEX "audit_entries_at_id_idx" ON "audit_entries"("at", "id");

-- CreateIndex
CREATE INDEX "idempotent_answers_created_at_idx" ON "idempotent_answers"("created_at");

-- CreateIndex
CREATE INDEX "instances_process_id_id_idx" ON "instances"("process_id", "id");

-- CreateIndex
CREATE INDEX "instances_started_by_id_idx" ON "instances"("started_by", "id");

-- CreateIndex
CREATE INDEX "timers_run_at_idx" ON "timers"("run_at");

-- CreateIndex
CREATE INDEX "jobs_type_available_at_id_idx" ON "jobs"("type", "available_at", "id");

-- CreateIndex
CREATE INDEX "jobs_available_at_id_idx" ON "jobs"("available_at", "id");

-- CreateIndex
CREATE UNIQUE INDEX "jobs_instance_id_key_key" ON "jobs"("instance_id", "key");

-- CreateIndex
CREATE INDEX "subscriptions_kind_name_correlation_key_instance_id_idx" ON "subscriptions"("kind", "name", "correlation_key", "instance_id");

-- CreateIndex
CREATE UNIQUE INDEX "incidents_instance_id_key_key" ON "incidents"("instance_id", "key");

-- CreateIndex
CREATE INDEX "start_triggers_process_id_idx" ON "start_triggers"("process_id");

-- CreateIndex
CREATE INDEX "start_triggers_kind_name_idx" ON "start_triggers"("kind", "name");

-- CreateIndex
CREATE INDEX "start_triggers_run_at_idx" ON "start_triggers"("run_at");

-- CreateIndex
CREATE INDEX "offers_by_priority" ON "offers"("principal", "queue", "rank", "arrived_at", "task_id", "excluded");

-- CreateIndex
CREATE INDEX "offers_by_due" ON "offers"("principal", "queue", "due_at", "task_id", "excluded");

-- CreateIndex
CREATE INDEX "offers_by_created" ON "offers"("principal", "queue", "created_at", "task_id", "excluded");

-- CreateIndex
CREATE INDEX "facts_task_id_id_idx" ON "facts"("task_id", "id");

-- AddForeignKey
ALTER TABLE "deployed_files" ADD CONSTRAINT "deployed_files_deployment_id_fkey" FOREIGN KEY ("deployment_id") REFERENCES "deployments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "definitions" ADD CONSTRAINT "definitions_deployment_id_fkey" FOREIGN KEY ("deployment_id") REFERENCES "deployments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "definitions" ADD CONSTRAINT "definitions_file_id_fkey" FOREIGN KEY ("file_id") REFERENCES "deployed_files"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "deployed_decisions" ADD CONSTRAINT "deployed_decisions_deployment_id_fkey" FOREIGN KEY ("deployment_id") REFERENCES "deployments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "instance_parts" ADD CONSTRAINT "instance_parts_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "timers" ADD CONSTRAINT "timers_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "subscriptions" ADD CONSTRAINT "subscriptions_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "incidents" ADD CONSTRAINT "incidents_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "instances"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "offers" ADD CONSTRAINT "offers_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "facts" ADD CONSTRAINT "facts_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "task_texts" ADD CONSTRAINT "task_texts_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "task_records" ADD CONSTRAINT "task_records_task_id_fkey" FOREIGN KEY ("task_id") REFERENCES "tasks"("id") ON DELETE CASCADE ON UPDATE CASCADE;
