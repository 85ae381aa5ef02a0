import { z } from 'zod';
import { findOpenedTask } from '@/lib/cases/find-opened-task';
import { findNamed } from '@/lib/comments/find-named';
import { commentBody, named } from '@/lib/comments/schemas';
import { rowParams } from '@/lib/http/fields';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'Say whom a comment would name, without posting it',
    access: 'worker',
    params: rowParams,
    body: commentBody,
    response: z.object({ items: z.array(named) }),
  },
  async ({ actor, params, body }) => {
    const task = await findOpenedTask(actor, params.id, 'comments');
    return { items: await findNamed(task, body.text, body.mentions) };
  },
);
