import { MANAGERS_GROUP } from '@/engine/base/actor';
import { splitIds } from '@/engine/base/ids';
import { IS_MANAGER, USER_COLUMNS } from '@/lib/people/store/actor';
import type { Page } from '@/lib/platform/requests/paging';
import { pageByName } from '@/lib/people/store/page-by-name';
import type { Named, PeopleQuery, User, UsersQuery } from './schemas';

export function listUsers({
  kind,
  access,
  active,
  group,
  ...search
}: UsersQuery): Promise<Page<User>> {
  return pageByName(
    {
      columns: USER_COLUMNS,
      from: 'users u',
      searched: `concat_ws(' ', name, id, email)`,
      where: (parameters) => [
        kind && `kind = ${parameters.add(kind, 'actor_kind')}`,
        access && `access = ${parameters.add(access, 'access_level')}`,
        active !== undefined && `active = ${parameters.add(active, 'boolean')}`,
        group === MANAGERS_GROUP
          ? IS_MANAGER
          : group && `groups @> ${parameters.add([group], 'text[]')}`,
      ],
    },
    search,
  );
}

/** What anybody may know of their colleagues: id and name. */
export function listPeople({ ids, ...search }: PeopleQuery): Promise<Page<Named>> {
  return pageByName(
    {
      columns: 'id, name',
      from: 'users',
      searched: `name || ' ' || id`,
      where: (parameters) => [
        ids
          ? `id = ANY (${parameters.add(splitIds([ids]), 'text[]')})`
          : `kind = 'person' AND active`,
      ],
    },
    search,
  );
}
