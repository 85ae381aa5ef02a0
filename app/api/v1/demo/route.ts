import { readDemoStatus, removeDemo } from '@/lib/installation/demo/remove-demo';
import { demoStatus } from '@/lib/installation/demo/schemas';
import { route } from '@/lib/api/route/route';

export const GET = route(
  {
    summary: 'Read what the demo consists of',
    permission: 'settings.change',
    response: demoStatus,
  },
  () => readDemoStatus(),
);

export const DELETE = route(
  { summary: 'Remove the demo’s accounts and data', permission: 'settings.change' },
  ({ actor }) => removeDemo(actor),
);
