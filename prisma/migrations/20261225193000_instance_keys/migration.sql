-- In the "C" collation the keys with one prefix are a range of the index.
ALTER TABLE instances ALTER COLUMN parent_key TYPE TEXT COLLATE "C";
ALTER TABLE instance_parts ALTER COLUMN key TYPE TEXT COLLATE "C";
ALTER TABLE timers ALTER COLUMN key TYPE TEXT COLLATE "C";
ALTER TABLE jobs ALTER COLUMN key TYPE TEXT COLLATE "C";
ALTER TABLE subscriptions ALTER COLUMN key TYPE TEXT COLLATE "C";
ALTER TABLE incidents ALTER COLUMN key TYPE TEXT COLLATE "C";

CREATE INDEX instances_by_parent ON instances (parent_id, parent_key) WHERE parent_id IS NOT NULL;
CREATE INDEX instances_by_business_key ON instances (business_key) WHERE business_key IS NOT NULL;
CREATE INDEX instances_active ON instances (id) WHERE status = 'active';

ALTER TABLE instances
  ADD CONSTRAINT instances_status CHECK (status IN ('active', 'completed', 'cancelled')),
  ADD CONSTRAINT instances_ended CHECK ((status = 'active') = (ended_at IS NULL)),
  ADD CONSTRAINT instances_parent CHECK ((parent_id IS NULL) = (parent_key IS NULL));
