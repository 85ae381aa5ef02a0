import {
  dismissUpgradeNotices,
  listUpgradeNotices,
  upgradeNotices,
} from '@/lib/processes/deployments/upgrade-notices';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'List what upgrades changed about deployed processes',
    permission: 'settings.change',
    response: upgradeNotices,
  },
  () => listUpgradeNotices(),
);

export const DELETE = route(
  { summary: 'Dismiss the notices of upgrades', permission: 'settings.change' },
  ({ actor }) => dismissUpgradeNotices(actor),
);
