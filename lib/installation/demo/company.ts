import type { Access } from '@/engine/base/actor';

interface Employee {
  id: string;
  name: string;
  job: string;
  access?: Access;
  groups: string[];
}

export const ADMIN = 'amara';
export const MANAGER = 'marcus';
/** Leaves the company near the end, with work in hand. */
export const LEAVER = 'oskar';

export const PEOPLE: Employee[] = [
  {
    id: 'priya',
    name: 'Priya Nair',
    job: 'Engineering team lead',
    groups: ['team-leads', 'engineering'],
  },
  { id: 'tomas', name: 'Tomás Ferreira', job: 'Sales team lead', groups: ['team-leads', 'sales'] },
  {
    id: MANAGER,
    name: 'Marcus Webb',
    job: 'Head of operations',
    access: 'manager',
    groups: ['team-leads', 'purchasing'],
  },
  {
    id: ADMIN,
    name: 'Amara Okafor',
    job: 'Head of IT',
    access: 'admin',
    groups: ['it', 'security'],
  },
  {
    id: 'ingrid',
    name: 'Ingrid Solberg',
    job: 'Financial controller',
    access: 'manager',
    groups: ['finance'],
  },
  {
    id: 'daniel',
    name: 'Daniel Kovač',
    job: 'Accountant, leads the team Finance',
    groups: ['finance'],
  },
  {
    id: 'mei',
    name: 'Mei Tanaka',
    job: 'Accounts payable clerk',
    groups: ['finance', 'purchasing'],
  },
  { id: 'hannah', name: 'Hannah Brandt', job: 'HR partner, leads the team People', groups: ['hr'] },
  { id: 'yusuf', name: 'Yusuf Demir', job: 'Legal counsel', groups: ['legal'] },
  {
    id: 'chloe',
    name: 'Chloé Martin',
    job: 'Security and IT engineer',
    groups: ['it', 'security'],
  },
  { id: 'leo', name: 'Leo Marchetti', job: 'Software engineer', groups: ['engineering'] },
  { id: 'sofia', name: 'Sofia Alvarez', job: 'Account executive', groups: ['sales'] },
  { id: 'ruth', name: 'Ruth Adeyemi', job: 'Internal auditor', access: 'auditor', groups: [] },
  { id: LEAVER, name: 'Oskar Lindqvist', job: 'Office manager', groups: ['hr', 'facilities'] },
];

/** Everybody else's is `MANAGER`. */
const LINE_MANAGERS: Record<string, string> = {
  leo: 'priya',
  chloe: 'priya',
  sofia: 'tomas',
  daniel: 'ingrid',
  mei: 'ingrid',
  [MANAGER]: 'ingrid',
};

export const lineManagerOf = (id: string): string => LINE_MANAGERS[id] ?? MANAGER;

export const GROUPS = {
  'team-leads': 'Team leads',
  finance: 'Finance',
  hr: 'HR',
  legal: 'Legal',
  security: 'Security',
  purchasing: 'Purchasing',
  it: 'IT',
  engineering: 'Engineering',
  sales: 'Sales',
  facilities: 'Facilities',
};

export const QUEUES = {
  payments: { name: 'Payments', groups: ['finance'] },
  'it-desk': { name: 'IT desk', groups: ['it'] },
  'customer-questions': {
    name: 'Customer questions',
    groups: ['sales'],
    users: ['priya', MANAGER],
  },
};

export const TEAMS = {
  people: {
    name: 'People',
    leads: { users: ['hannah'] },
    processes: ['leave-request'],
    groups: ['hr', 'facilities'],
  },
  finance: {
    name: 'Finance',
    leads: { users: ['daniel'] },
    processes: ['expense-approval', 'purchase-order'],
    queues: ['payments'],
    groups: ['finance'],
  },
};

/** A job worker, whose token is enough for examples/purchase-order/worker.mjs and no more. */
export const WORKER_SERVICE = { id: 'erp', name: 'ERP connector', kind: 'service' } as const;
export const WORKER_SCOPES = ['jobs:place-order', 'messages'];

/** Folders of examples/. */
export const EXAMPLES = [
  'expense-approval',
  'leave-request',
  'vendor-review',
  'purchase-order',
] as const;
export type Example = (typeof EXAMPLES)[number];
