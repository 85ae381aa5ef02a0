import {
  Bell,
  Building2,
  CalendarDays,
  CalendarOff,
  ChartColumn,
  Database,
  Gauge,
  Layers,
  ListChecks,
  Plug,
  Route,
  ScrollText,
  Siren,
  TriangleAlert,
  User,
  UserRoundCheck,
  Users,
  UsersRound,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { Me } from '@/components/client/api/use-me';

export interface Destination {
  href: string;
  label: string;
  icon: LucideIcon;
}

const OVERSEE: Destination[] = [
  { href: '/manage', label: 'Overview', icon: Gauge },
  { href: '/manage/attention', label: 'Needs attention', icon: TriangleAlert },
  { href: '/manage/tasks', label: 'All tasks', icon: ListChecks },
  { href: '/manage/instances', label: 'Instances', icon: Route },
  { href: '/manage/reports', label: 'Reports', icon: ChartColumn },
];

const MANAGE: Destination[] = [
  { href: '/manage/queues', label: 'Queues', icon: Layers },
  { href: '/manage/cover', label: 'Cover', icon: UserRoundCheck },
];

const ADMIN: Destination[] = [
  { href: '/admin/processes', label: 'Processes', icon: Workflow },
  { href: '/admin/incidents', label: 'Incidents', icon: Siren },
  { href: '/admin/people', label: 'People', icon: Users },
  { href: '/admin/groups', label: 'Groups', icon: UsersRound },
  { href: '/admin/teams', label: 'Teams', icon: Building2 },
  { href: '/admin/calendar', label: 'Calendar', icon: CalendarDays },
  { href: '/admin/integrations', label: 'Integrations', icon: Plug },
  { href: '/admin/audit', label: 'Audit log', icon: ScrollText },
  { href: '/admin/data', label: 'Data', icon: Database },
];

export const ACCOUNT: Destination[] = [
  { href: '/account', label: 'Account', icon: User },
  { href: '/account/absence', label: 'Absence', icon: CalendarOff },
  { href: '/account/notifications', label: 'Notification settings', icon: Bell },
];

const AUDIT_LOG: Destination = { href: '/manage/audit', label: 'Audit log', icon: ScrollText };

export function consoleSections({
  permissions,
}: Me): { title: string; destinations: Destination[] }[] {
  const manage = permissions.includes('work.manage') ? [...OVERSEE, ...MANAGE] : OVERSEE;
  if (permissions.includes('settings.change')) {
    return [
      { title: 'Manage', destinations: manage },
      { title: 'Admin', destinations: ADMIN },
    ];
  }
  if (!permissions.includes('work.read')) return [];
  const isAuditor = permissions.includes('audit.read');
  return [
    isAuditor
      ? { title: 'Audit', destinations: [...manage, AUDIT_LOG] }
      : { title: 'Manage', destinations: manage },
  ];
}
