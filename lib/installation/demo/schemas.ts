import { z } from 'zod';

const names = z.array(z.string());

export const demoStatus = z
  .object({
    loaded: z.boolean(),
    removable: z.boolean().describe('Whether an admin who can sign in would be left.'),
    people: z.int(),
    instances: z.int(),
    tasks: z.int(),
    triedInstances: z.int().describe('Those of `instances` that were started after it was loaded.'),
    releasedTasks: z.int().describe('Tasks that stay, and that a demo account holds.'),
    names: z.object({
      people: names,
      groups: names,
      teams: names,
      queues: names,
      processes: names,
    }),
  })
  .describe('What removing the demo would delete now.');
export type DemoStatus = z.infer<typeof demoStatus>;
