import { completeTask } from '@/lib/processes/user-tasks/complete-task';
import { createTask } from '@/lib/tasks/commands/create-task';
import type { CreateBody } from '@/lib/tasks/store/request-schemas';
import { runCommand } from '@/lib/tasks/commands/run-command';
import { ADMIN, LEAVER, MANAGER } from './company';
import { actorOf } from './stage';
import { DAY, HOUR, OFFICE_HOUR, type Timeline } from './timeline';

/** A standalone task. Its days count from today. */
type Errand = Omit<CreateBody, 'dueAt'> & {
  by: string;
  created: number;
  due?: number;
  snoozedUntil?: number;
  doneBy?: string;
  handedTo?: string;
};

const ERRANDS: Errand[] = [
  {
    name: 'Reset the VPN token for Sofia',
    by: 'sofia',
    created: -26,
    queue: 'it-desk',
    doneBy: 'chloe',
  },
  {
    name: 'Set up the meeting room screen',
    by: MANAGER,
    created: -19,
    queue: 'it-desk',
    doneBy: ADMIN,
  },
  {
    name: 'Answer Nordlicht about delivery times',
    by: 'tomas',
    created: -15,
    queue: 'customer-questions',
    doneBy: 'sofia',
  },
  {
    name: 'Send last month’s figures to the bank',
    by: 'ingrid',
    created: -12,
    due: -7,
    holder: 'daniel',
    doneBy: 'daniel',
  },
  {
    name: 'Remove unused admin accounts',
    by: ADMIN,
    created: -9,
    queue: 'it-desk',
    doneBy: 'chloe',
  },

  {
    name: 'Prepare a laptop for the new designer',
    description: 'She starts on Monday, and needs the design tools.',
    by: 'hannah',
    created: -1.1,
    due: 2,
    priority: 70,
    queue: 'it-desk',
  },
  { name: 'Printer on the second floor jams', by: 'daniel', created: -0.3, queue: 'it-desk' },
  { name: 'Give Leo access to the staging database', by: 'priya', created: -0.1, queue: 'it-desk' },
  {
    name: 'Bergmann asks for a copy of their contract',
    by: 'tomas',
    created: -0.2,
    due: 1,
    queue: 'customer-questions',
  },
  {
    name: 'Explain the new price list to Atelier Roux',
    by: MANAGER,
    created: -0.9,
    due: 3,
    queue: 'customer-questions',
  },
  {
    name: 'Chase the overdue Halvorsen invoice',
    description: 'Two reminders have gone out. Phone them.',
    by: 'ingrid',
    created: -4,
    due: -1,
    priority: 80,
    queue: 'payments',
  },

  {
    name: 'Write the quarterly goals for engineering',
    by: MANAGER,
    created: -3,
    due: 4,
    holder: 'priya',
  },
  {
    name: 'Check the figures for the board meeting',
    by: 'ingrid',
    created: -2,
    due: 1,
    priority: 75,
    holder: MANAGER,
  },
  {
    name: 'Review who can reach the payroll system',
    by: MANAGER,
    created: -6,
    due: -2,
    holder: 'chloe',
    handedTo: ADMIN,
  },
  { name: 'Update the travel policy', by: MANAGER, created: -2.2, due: 10, role: 'hr' },
  {
    name: 'Find a date for the team day',
    by: MANAGER,
    created: -1.2,
    priority: 30,
    role: 'team-leads',
  },

  {
    name: 'Renew the wildcard certificate',
    by: ADMIN,
    created: -5,
    due: 20,
    holder: ADMIN,
    snoozedUntil: 12,
  },
  {
    name: 'Follow up on Leo’s training plan',
    by: 'priya',
    created: -7,
    holder: 'priya',
    snoozedUntil: 5,
  },
  {
    name: 'Renegotiate the office lease',
    by: MANAGER,
    created: -8,
    due: 40,
    holder: MANAGER,
    snoozedUntil: 9,
  },

  // Stranded: held by the leaver, offered to the group that he leaves empty, and never routed.
  { name: 'Return the old key cards', by: MANAGER, created: -10, holder: LEAVER },
  { name: 'Book the yearly fire inspection', by: MANAGER, created: -4, due: 6, role: 'facilities' },
  { name: 'Decide what to do with the old servers', by: ADMIN, created: -3 },
];

async function play(timeline: Timeline, errand: Errand): Promise<void> {
  const { by, created, due, snoozedUntil, doneBy, handedTo, ...fields } = errand;
  const moment = (days: number): string => new Date(timeline.now + days * DAY).toISOString();
  const later = (): number => timeline.time + timeline.between(0.5, 4) * OFFICE_HOUR;
  const creator = await actorOf(by);
  const { id } = await createTask(creator, { ...fields, dueAt: due ? moment(due) : null });

  if (snoozedUntil)
    await runCommand(creator, id, { type: 'update', edits: { followUpAt: moment(snoozedUntil) } });
  if (handedTo && fields.holder) {
    const holder = await actorOf(fields.holder);
    const note = 'You know the payroll system better than I do.';
    timeline.at(later(), () =>
      runCommand(holder, id, { type: 'reassign', userId: handedTo, note }),
    );
  }
  if (doneBy) {
    const performer = await actorOf(doneBy);
    timeline.at(later(), async () => {
      await runCommand(performer, id, { type: 'claim' });
      timeline.at(later(), () => completeTask(performer, id, {}));
    });
  }
}

export function planErrands(timeline: Timeline): void {
  for (const errand of ERRANDS) {
    timeline.at(timeline.now + errand.created * DAY - timeline.between(0, HOUR), () =>
      play(timeline, errand),
    );
  }
}
