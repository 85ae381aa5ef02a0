import { actingValues, asActing } from '@/engine/base/acting-person';
import { hasAccess, type Actor } from '@/engine/base/actor';
import { formData } from '@/engine/forms/form-data';
import { query } from '@/lib/platform/db/query';
import { currentEnvironment } from './environment';
import { findStartForm } from './find-form';
import { findUnmatched } from './find-unmatched';
import { findVisibleDefinition } from './find-visible-definition';
import { PROCESS_COLUMNS, PROCESS_SOURCE, starterValues } from '@/lib/processes/store/processes';
import type { ProcessDetail, ProcessSummary } from './schemas';

export async function readProcess(
  actor: Actor,
  processId: string,
  version?: number,
): Promise<ProcessDetail> {
  const { id, definition } = await findVisibleDefinition(actor, processId, version);
  const [summary] = await query<ProcessSummary>(
    `SELECT ${PROCESS_COLUMNS} FROM ${PROCESS_SOURCE} WHERE d.id = $4`,
    [...starterValues(actor), id],
  );
  const versions = await query<ProcessDetail['versions'][number]>(
    `SELECT d.version, p.id AS "deploymentId", p.deployed_at AS "deployedAt", p.deployed_by AS "deployedBy"
     FROM ${PROCESS_SOURCE} WHERE d.process_id = $1 ORDER BY d.version DESC`,
    [processId],
  );
  const { initiatorVariable } = definition;
  const startForm = await findStartForm(id, definition);
  const known = {
    ...(initiatorVariable && { [initiatorVariable]: actor.id }),
    ...actingValues(asActing(actor)),
  };
  return {
    ...(summary as ProcessSummary),
    form: startForm?.schema ?? null,
    data: startForm ? formData(startForm, known, currentEnvironment()) : {},
    versions,
    unmatched: hasAccess(actor, 'admin') ? await findUnmatched([definition]) : [],
  };
}
