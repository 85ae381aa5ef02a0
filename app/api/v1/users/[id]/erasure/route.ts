import { route } from '@/lib/api/route/route';
import { findErasure } from '@/lib/installation/erasure/erase-person';
import { erasure } from '@/lib/installation/erasure/schemas';
import { readUser } from '@/lib/people/directory/read-user';
import { directoryParams } from '@/lib/platform/requests/fields';

export const GET = route(
  {
    summary: 'Follow an erasure, by its pseudonym; there is none for anybody else',
    permission: 'directory.administer',
    params: directoryParams,
    response: erasure,
    mayBeEmpty: true,
  },
  async ({ params }) => findErasure((await readUser(params.id)).id),
);
