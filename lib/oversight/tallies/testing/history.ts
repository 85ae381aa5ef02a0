import { clock } from '@/lib/platform/basics/clock';
import { db } from '@/lib/platform/db/client';
import type { Prisma } from '@/lib/platform/db/generated/client';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A task's row, for histories that would take too long to live through. */
export const taskRow = (fields: Partial<Prisma.TaskCreateManyInput>) => ({
  version: 1,
  status: 'open' as const,
  name: 'A task',
  priority: 50,
  holderSnoozed: false,
  granted: false,
  coveredGrant: false,
  locked: false,
  suspended: false,
  createdAt: clock.now(),
  admitted: ['*'],
  offeredTo: [],
  eligibility: {
    assignee: null,
    candidateUsers: null,
    candidateGroups: null,
    candidates: null,
    excludedUsers: null,
    failed: [],
  },
  ...fields,
  assignedBy: fields.holder,
  assignedAt: fields.holder ? (fields.assignedAt ?? clock.now()) : null,
  queuedAt: fields.queue ? clock.now() : null,
});

export const insertRows = (rows: Partial<Prisma.TaskCreateManyInput>[]) =>
  db().task.createMany({ data: rows.map(taskRow) });
