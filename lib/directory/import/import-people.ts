import { difference, uniq } from 'es-toolkit';
import type { Actor } from '@/engine/actor';
import { recordAudit } from '@/lib/audit/record-audit';
import { db } from '@/lib/db/client';
import { changeDirectory } from '../change-directory';
import {
  changesAnything,
  planUserChanges,
  type PlannedChange,
  type UserChange,
} from '../plan-user-changes';
import { saveUsers } from '../save-users';
import type { ImportCounts, ImportPreview } from '../schemas';
import { readPeople, type PeopleFile } from './read-people';
import { rowProblem } from './read-table';

export const CSV_UPLOAD = { type: 'text/csv', maxBytes: 8 * 1024 * 1024 } as const;

const MAX_PREVIEWED = 200;

async function changesIn({ people }: PeopleFile): Promise<UserChange[]> {
  const services = await db().user.findMany({ where: { kind: 'service' }, select: { id: true } });
  const taken = new Set(services.map(({ id }) => id));
  const faults = people
    .filter(({ change }) => taken.has(change.id))
    .map(({ row, change }) => ({
      row,
      message: `"${change.id}" is the id of a service. Choose another.`,
    }));
  if (faults.length > 0) throw rowProblem(faults);
  return people.map(({ change }) => change);
}

function count(plan: PlannedChange[]): ImportCounts {
  const updated = plan.filter(({ before }) => before).length;
  return { created: plan.length - updated, updated };
}

export async function importPeople(
  actor: Actor,
  bytes: Uint8Array,
  dryRun = false,
): Promise<ImportCounts> {
  const changes = await changesIn(readPeople(bytes));
  if (dryRun) return count(await planUserChanges(changes));
  return changeDirectory(async () => {
    const counts = count(await saveUsers(actor, changes));
    await recordAudit(actor, 'users.imported', 'directory', counts);
    return counts;
  });
}

export async function previewImport(bytes: Uint8Array): Promise<ImportPreview> {
  const file = readPeople(bytes);
  const plan = await planUserChanges(await changesIn(file));
  const changed = plan.filter(changesAnything);
  const knownGroups = await db().group.findMany({ select: { id: true } });
  return {
    ...count(plan),
    unchanged: plan.length - changed.length,
    ignoredColumns: file.ignoredColumns,
    newGroups: difference(
      uniq(changed.flatMap(({ after }) => after.groups)),
      knownGroups.map(({ id }) => id),
    ),
    // Changes to people who exist come first: they are the ones that can do harm.
    changes: changed
      .toSorted((a, b) => Number(!a.before) - Number(!b.before))
      .slice(0, MAX_PREVIEWED),
  };
}
