import type { JsonObject } from '@/engine/base/json';
import type { Example } from './company';
import { DAY, type Timeline } from './timeline';

const EXPENSES = [
  ['Train to the Hamburg trade fair', 'travel', 190],
  ['Dinner with the Nordlicht buyers', 'meals', 260],
  ['Standing desk for the home office', 'equipment', 640],
  ['Hotel, customer visit in Lyon', 'travel', 420],
  ['Team lunch after the release', 'meals', 150],
  ['Cloud architecture course', 'training', 1150],
  ['Taxi from the airport', 'travel', 55],
  ['Flights to the partner summit', 'travel', 2350],
  ['Replacement laptop charger', 'equipment', 70],
  ['Negotiation workshop', 'training', 780],
  ['Flowers for the office opening', 'other', 85],
] as const;

const ORDERS = [
  ['Printer paper and toner', 'supplies', 80],
  ['Two 27-inch monitors', 'hardware', 700],
  ['Design tool, five seats', 'software', 900],
  ['Meeting room camera', 'hardware', 1200],
  ['Build server', 'hardware', 4800],
  ['Whiteboard markers', 'supplies', 35],
  ['Password manager, yearly plan', 'software', 1500],
] as const;

const VENDORS = [
  ['Fernhill Payroll', 'Payroll and payslips', 14_400, true],
  ['Quayside Couriers', 'Same-day deliveries in the city', 5200, false],
  ['Lumen Translations', 'Manuals in six languages', 8000, false],
  ['Tern Analytics', 'Product usage statistics', 21_000, true],
  ['Oakline Cleaning', 'Office cleaning, three evenings a week', 11_500, false],
  ['Brightmoor Recruiting', 'Finding senior engineers', 30_000, true],
  ['Kestrel Backup', 'Off-site backups', 3600, true],
  ['Halden Events', 'The yearly customer day', 18_000, false],
] as const;

const HANDOVERS = [
  'Nothing is due that week.',
  'The team has my notes.',
  'I can be reached by phone.',
];

const dayIn = ({ time }: Timeline, days: number): string =>
  new Date(time + days * DAY).toISOString().slice(0, 10);

const nth = <Item>(items: readonly Item[], n: number): Item => items[n % items.length] as Item;

type Request = (n: number, timeline: Timeline) => { businessKey: string; variables: JsonObject };

/** The nth request of each process, as its start form is filled in. */
export const REQUESTS: Record<Example, Request> = {
  'expense-approval'(n, timeline) {
    const [purpose, category, usual] = nth(EXPENSES, n);
    const amount = Math.round(usual * timeline.between(0.9, 1.15));
    return {
      businessKey: `EXP-${4701 + n}`,
      variables: { purpose, category, amount, spentOn: dayIn(timeline, -timeline.between(1, 9)) },
    };
  },
  'leave-request': (n, timeline) => ({
    businessKey: `LEAVE-${311 + n}`,
    variables: {
      kind: timeline.pick(['annual', 'annual', 'annual', 'study', 'parental']),
      firstDay: dayIn(timeline, timeline.between(14, 60)),
      days: timeline.pick([1, 2, 3, 5, 5, 10]),
      handover: timeline.pick(HANDOVERS),
    },
  }),
  'vendor-review'(n) {
    const [vendor, service, yearlyCost, personalData] = nth(VENDORS, n);
    return {
      businessKey: `VEN-${58 + n}`,
      variables: { vendor, service, yearlyCost, personalData },
    };
  },
  'purchase-order'(n, timeline) {
    const [item, category, usual] = nth(ORDERS, n);
    const total = Math.round(usual * timeline.between(0.9, 1.1));
    return { businessKey: `ORD-${1201 + n}`, variables: { item, category, total } };
  },
};

interface Step {
  /** How long it usually waits for somebody, in office hours. */
  waits: number;
  /** What people submit. The first is by far the most common. */
  outputs: [JsonObject, ...JsonObject[]];
}

const verdicts = (area: string, notes: string): Step['outputs'] => [
  { [`${area}Verdict`]: 'clear' },
  { [`${area}Verdict`]: 'conditions', [`${area}Notes`]: notes },
];

/** By process id and element id. */
export const STEPS: Record<string, Step> = {
  'expense-approval review': {
    waits: 5,
    outputs: [
      { decision: 'approve' },
      { decision: 'changes', reviewNote: 'Please say who was there.' },
      { decision: 'reject', reviewNote: 'This was not agreed beforehand.' },
    ],
  },
  'expense-approval correct': {
    waits: 4,
    outputs: [{ details: 'I have added the names to the receipt.' }],
  },
  'expense-approval secondApproval': {
    waits: 14,
    outputs: [
      { secondDecision: 'approve' },
      { secondDecision: 'reject', financeNote: 'The budget is used up.' },
    ],
  },
  'expense-approval pay': { waits: 6, outputs: [{ paymentReference: 'Weekly SEPA run' }] },
  'leave-request decide': {
    waits: 7,
    outputs: [
      { decision: 'approve' },
      { decision: 'decline', reason: 'Two others are away that week.' },
    ],
  },
  'leave-request revise': { waits: 3, outputs: [{ next: 'withdraw' }] },
  'leave-request record': { waits: 4, outputs: [{ recorded: true }] },
  'vendor-review legalReview': {
    waits: 26,
    outputs: verdicts('legal', 'Only with three months’ notice.'),
  },
  'vendor-review securityReview': {
    waits: 10,
    outputs: verdicts('security', 'Our data must stay in the EU.'),
  },
  'vendor-review financeReview': {
    waits: 8,
    outputs: verdicts('finance', 'Pay quarterly, not in advance.'),
  },
  'vendor-review decide': { waits: 4, outputs: [{ decision: 'accept' }, { decision: 'decline' }] },
  'purchase-order approve': {
    waits: 5,
    outputs: [{ decision: 'approve' }, { decision: 'reject' }],
  },
  'purchase-order confirm': { waits: 12, outputs: [{ received: true }] },
};
