import { z } from 'zod';

export const demoStatus = z.object({
  loaded: z.boolean(),
  removable: z.boolean().describe('Whether an admin would be left.'),
  people: z.int(),
  instances: z.int(),
  tasks: z.int(),
});
export type DemoStatus = z.infer<typeof demoStatus>;
