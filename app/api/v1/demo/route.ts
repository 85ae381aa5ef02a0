import { readDemoStatus, removeDemo } from '@/lib/demo/remove-demo';
import { demoStatus } from '@/lib/demo/schemas';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Read what the demo consists of', access: 'admin', response: demoStatus },
  () => readDemoStatus(),
);

export const DELETE = route(
  { summary: 'Remove the demo’s accounts and data', access: 'admin' },
  ({ actor }) => removeDemo(actor),
);
