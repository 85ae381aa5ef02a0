-- Finds a small group's open tasks, held or not, without reading the backlog.
CREATE INDEX tasks_by_group ON tasks USING gin (offered_to) WITH (gin_pending_list_limit = 64) WHERE status = 'open';
