import { groupsOf, type Actor } from '@/engine/base/actor';

export const PROCESS_SOURCE = 'definitions d JOIN deployments p ON p.id = d.deployment_id';

/** `mayStart` in SQL. Its parameters, $1 to $3, are the `starterValues`. */
export const MAY_START =
  '(NOT d.restricted OR $1 OR $2 = ANY(d.starter_users) OR d.starter_groups && $3)';

export const starterValues = (actor: Actor): unknown[] => [
  actor.kind === 'service',
  actor.id,
  groupsOf(actor),
];

export const PROCESS_COLUMNS = `
  d.process_id AS id, d.version, d.name, d.documentation, d.has_start_form AS "hasStartForm",
  d.startable AND ${MAY_START} AS "canStart",
  d.deployment_id AS "deploymentId", p.deployed_at AS "deployedAt"`;
