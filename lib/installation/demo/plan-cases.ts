import type { Actor } from '@/engine/base/actor';
import { LEAVER, MANAGER, type Example } from './company';
import { CasePlayer, type Case } from './play-case';
import { REQUESTS } from './requests';
import { DAY, HOUR, type Timeline } from './timeline';

type Plot = Omit<Case, 'processId' | 'starter' | 'businessKey' | 'variables'> & {
  variables?: Case['variables'];
};

export const HISTORY_DAYS = 35;

const HISTORY: [Example, count: number][] = [
  ['expense-approval', 30],
  ['leave-request', 14],
  ['purchase-order', 10],
  ['vendor-review', 4],
];

// Nobody could review a request of the only lawyer's.
const REQUESTERS = [
  'leo',
  'sofia',
  'leo',
  'sofia',
  'chloe',
  'priya',
  'tomas',
  'daniel',
  'hannah',
  'amara',
];

const REVIEWS = ['legalReview', 'securityReview', 'financeReview'];
const DESK = { purpose: 'Standing desk and chair', category: 'equipment', amount: 890 };
const STAND = { purpose: 'Stand at the logistics fair', category: 'other', amount: 3200 };
const LAPTOPS = { item: 'Three laptops for new starters', category: 'hardware', total: 4350 };
const LICENCE = { item: 'Code scanner, ten seats', category: 'software', total: 1900 };
const CHAIRS = { item: 'Chairs for the meeting room', category: 'supplies', total: 1140 };

/** What is under way today. */
const OPEN: [Example, starter: string, hoursAgo: number, Plot][] = [
  ['expense-approval', 'sofia', 2, { waitsAt: ['review'], variables: STAND }],
  ['expense-approval', 'leo', 5, { waitsAt: ['review'] }],
  ['expense-approval', 'chloe', 22, { waitsAt: ['review'] }],
  [
    'expense-approval',
    'yusuf',
    27,
    {
      waitsAt: ['review'],
      heldBy: 'priya',
      messages: [
        'Which project does this belong to?',
        'The Nordlicht contract. Sorry, I left it out.',
      ],
      question: {
        userId: 'ingrid',
        question: 'Does Legal’s spending on a customer’s contract come out of my budget?',
        answer: 'Yes, as long as it is under €5,000.',
      },
    },
  ],
  ['expense-approval', 'hannah', 30, { waitsAt: ['review'], heldBy: MANAGER }],
  ['expense-approval', 'sofia', 55, { waitsAt: ['review'], heldBy: 'tomas' }],
  ['expense-approval', 'leo', 170, { waitsAt: ['review'] }],
  [
    'expense-approval',
    'leo',
    50,
    {
      waitsAt: ['correct'],
      outputs: {
        review: { decision: 'changes', reviewNote: 'The amount differs from the receipt.' },
      },
    },
  ],
  [
    'expense-approval',
    'priya',
    28,
    {
      waitsAt: ['secondApproval'],
      heldBy: 'ingrid',
      variables: DESK,
      messages: ['Is the old desk going back to facilities?', 'Yes, Oskar has collected it.'],
    },
  ],
  [
    'expense-approval',
    'sofia',
    60,
    {
      waitsAt: [],
      variables: {
        ...STAND,
        purpose: 'Flights to the Lisbon customer day',
        category: 'travel',
        amount: 740,
      },
      sentBack: {
        from: 'secondApproval',
        to: 'review',
        reason: 'This is business class. Did you agree to that?',
      },
    },
  ],
  [
    'expense-approval',
    'tomas',
    100,
    {
      waitsAt: ['secondApproval'],
      heldBy: 'ingrid',
      variables: { ...STAND, purpose: 'Customer day venue deposit', amount: 1500 },
      question: { userId: 'chloe', question: 'Does this venue’s Wi-Fi meet our rules for demos?' },
    },
  ],
  ['expense-approval', 'amara', 52, { waitsAt: ['pay'] }],
  ['expense-approval', 'sofia', 75, { waitsAt: ['pay'] }],
  ['expense-approval', 'chloe', 98, { waitsAt: ['pay'], heldBy: 'daniel' }],
  ['leave-request', 'leo', 3, { waitsAt: ['decide'] }],
  ['leave-request', 'mei', 26, { waitsAt: ['decide'] }],
  [
    'leave-request',
    'chloe',
    78,
    {
      waitsAt: ['decide'],
      heldBy: 'priya',
      comment: 'Fine by me, if Amara can take the on-call week.',
    },
  ],
  [
    'leave-request',
    'sofia',
    49,
    {
      waitsAt: ['revise'],
      outputs: { decide: { decision: 'decline', reason: 'That is the week of the trade fair.' } },
    },
  ],
  ['leave-request', 'daniel', 47, { waitsAt: ['record'] }],
  ['leave-request', 'tomas', 200, { waitsAt: ['record'], heldBy: LEAVER }],
  ['vendor-review', 'sofia', 6, { waitsAt: REVIEWS }],
  ['vendor-review', 'priya', 73, { waitsAt: REVIEWS, heldBy: 'amara' }],
  [
    'vendor-review',
    'hannah',
    190,
    {
      waitsAt: ['legalReview'],
      heldBy: 'yusuf',
      comment: 'Still waiting for their data processing agreement.',
    },
  ],
  ['vendor-review', 'tomas', 96, { waitsAt: ['decide'] }],
  ['purchase-order', 'amara', 4, { waitsAt: ['approve'], variables: LAPTOPS }],
  ['purchase-order', 'leo', 24, { waitsAt: ['approve'], variables: LICENCE }],
  ['purchase-order', 'hannah', 25, { waitsAt: ['approve'], variables: CHAIRS }],
  ['purchase-order', 'sofia', 21, { waitsAt: ['placeOrder'] }],
  [
    'purchase-order',
    'chloe',
    46,
    { waitsAt: ['placeOrder'], failsWith: 'The supplier’s shop answered 503 Service Unavailable.' },
  ],
  ['purchase-order', 'tomas', 70, { waitsAt: ['shipped'] }],
  ['purchase-order', 'priya', 120, { waitsAt: ['confirm'] }],
];

export function planCases(timeline: Timeline, staff: Actor[]): void {
  const started = new Map<Example, number>();

  function plan(processId: Example, starter: string, time: number, plot: Plot = {}): void {
    timeline.at(time, () => {
      const n = started.get(processId) ?? 0;
      started.set(processId, n + 1);
      const { businessKey, variables } = REQUESTS[processId](n, timeline);
      const story = {
        ...plot,
        processId,
        starter,
        businessKey,
        variables: { ...variables, ...plot.variables },
      };
      return new CasePlayer(timeline, staff, story).start();
    });
  }

  for (const [processId, count] of HISTORY) {
    for (let n = 0; n < count; n++) {
      const daysAgo = HISTORY_DAYS - ((n + timeline.between(0, 1)) / count) * (HISTORY_DAYS - 3);
      plan(processId, timeline.pick(REQUESTERS), timeline.now - daysAgo * DAY);
    }
  }
  for (const [processId, starter, hoursAgo, plot] of OPEN) {
    plan(processId, starter, timeline.now - (hoursAgo + timeline.between(-0.5, 0.5)) * HOUR, plot);
  }
}
