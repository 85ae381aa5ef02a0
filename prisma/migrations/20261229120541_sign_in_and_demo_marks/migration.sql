-- AlterTable
ALTER TABLE "users" ADD COLUMN     "demo" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "email_unverified" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "refused_sign_ins" (
    "id" BIGSERIAL NOT NULL,
    "issuer" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "username" TEXT,
    "name" TEXT,
    "email" TEXT,
    "email_unverified" BOOLEAN NOT NULL,
    "reason" TEXT NOT NULL,
    "resembles" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "refused_sign_ins_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "refused_sign_ins_issuer_subject_key" ON "refused_sign_ins"("issuer", "subject");

-- Not unique: people who already share an address keep it.
CREATE INDEX users_by_email ON users (lower(email));

-- A sign-in used to make a second account where it could not prove the address of the first.
-- Such an account's address is the unverified one, and admins are asked to link the two.
WITH seconds AS (
  UPDATE users made SET email_unverified = true FROM users owner
  WHERE made.oidc_subject IS NOT NULL AND owner.oidc_subject IS NULL AND owner.kind = 'person'
    AND lower(owner.email) = lower(made.email) AND owner.created_at < made.created_at
    AND made.id IN (SELECT actor FROM audit_entries WHERE action = 'user.created' AND subject = 'user:' || actor)
  RETURNING made.oidc_issuer, made.oidc_subject, made.id, made.name, made.email, owner.id AS owner, made.created_at
)
INSERT INTO refused_sign_ins (issuer, subject, username, name, email, email_unverified, reason, resembles, at)
SELECT oidc_issuer, oidc_subject, id, name, email, true, 'SecondAccount', owner, created_at FROM seconds;

-- Marks a demo that is already loaded.
DO $$
DECLARE
  people text[] := ARRAY(
    SELECT person ->> 'id' FROM stored_settings, jsonb_array_elements(value -> 'people') person WHERE name = 'demo');
  -- Its story begins 36 days before it is loaded, with these accounts.
  loaded_at timestamptz := (SELECT min(created_at) + interval '864 hours' FROM users WHERE id = ANY (people));
  adopted text[];
  exposed text[];
BEGIN
  IF loaded_at IS NULL THEN RETURN; END IF;

  UPDATE stored_settings SET value = value || jsonb_build_object(
    'loadedAt', loaded_at,
    'lastTaskId', (SELECT coalesce(max(id), 0) FROM tasks WHERE created_at <= loaded_at),
    'lastInstanceId', (SELECT coalesce(max(id), 0) FROM instances WHERE started_at <= loaded_at))
  WHERE name = 'demo';

  -- An account that was linked, renamed, given another address or changed by an import is somebody's own.
  adopted := ARRAY(
    SELECT id FROM users u WHERE id = ANY (people) AND (oidc_subject IS NOT NULL OR EXISTS (
      SELECT FROM audit_entries changed
      WHERE changed.at > loaded_at AND changed.subject = 'user:' || u.id AND changed.action = 'user.updated'
        AND (changed.detail ?| '{name,email}' OR EXISTS (
          SELECT FROM audit_entries WHERE action = 'users.imported' AND actor = changed.actor
            AND at BETWEEN changed.at AND changed.at + interval '1 minute')))));
  UPDATE users SET demo = true WHERE id = ANY (people) AND id <> ALL (adopted);

  -- The story has two absences.
  DELETE FROM absences WHERE id <= 2 AND (user_id = ANY (adopted) OR substitute = ANY (adopted));

  -- They lose the shared password, unless no other admin could then give them one.
  exposed := ARRAY(
    SELECT id FROM users u WHERE id = ANY (adopted) AND NOT EXISTS (
      SELECT FROM audit_entries WHERE at > loaded_at AND subject = 'user:' || u.id
        AND action IN ('password.set', 'password.changed')));
  IF NOT EXISTS (
    SELECT FROM users WHERE kind = 'person' AND access = 'admin' AND active
      AND (oidc_subject IS NOT NULL OR (password_hash IS NOT NULL AND id <> ALL (exposed)))
  ) THEN
    exposed := ARRAY(SELECT id FROM users WHERE id = ANY (exposed) AND access <> 'admin');
  END IF;
  UPDATE users SET password_hash = NULL WHERE id = ANY (exposed);
  DELETE FROM sessions WHERE user_id = ANY (exposed);
END $$;
