import { z } from 'zod';
import { findOpenedTask } from '@/lib/collaboration/cases/find-opened-task';
import { findNamed } from '@/lib/collaboration/comments/find-named';
import { commentBody, named } from '@/lib/collaboration/comments/schemas';
import { rowParams } from '@/lib/platform/requests/fields';
import { route } from '@/lib/api/route/route';

export const POST = route(
  {
    summary: 'Say whom a comment would name, without posting it',
    permission: 'inbox.work',
    params: rowParams,
    body: commentBody,
    response: z.object({ items: z.array(named) }),
  },
  async ({ actor, params, body }) => {
    const task = await findOpenedTask(actor, params.id, 'comments');
    return { items: await findNamed(task, body.text, body.mentions) };
  },
);
