import { MANAGERS_GROUP } from '@/engine/actor';
import { splitIds } from '@/engine/ids';
import type { Page } from '@/lib/http/paging';
import { pageByName } from './page-by-name';
import type { Named, PeopleQuery, User, UsersQuery } from './schemas';
import { USER_COLUMNS } from './user-columns';

export function listUsers({
  kind,
  access,
  active,
  group,
  ...search
}: UsersQuery): Promise<Page<User>> {
  const where = `kind = coalesce($5, kind) AND access = coalesce($6, access)
    AND active = coalesce($7, active)
    AND ($8::text IS NULL OR groups @> ARRAY[$8] OR ($8 = $9 AND access <> 'worker'))`;
  return pageByName(
    {
      columns: USER_COLUMNS,
      from: 'users u',
      searched: `concat_ws(' ', name, id, email)`,
      where,
      values: [kind, access, active, group, MANAGERS_GROUP],
    },
    search,
  );
}

/** What anybody may know of their colleagues: id and name. */
export function listPeople({ ids, ...search }: PeopleQuery): Promise<Page<Named>> {
  const filter = ids
    ? { where: 'id = ANY ($5)', values: [splitIds([ids])] }
    : { where: `kind = 'person' AND active` };
  return pageByName(
    { columns: 'id, name', from: 'users', searched: `name || ' ' || id`, ...filter },
    search,
  );
}
