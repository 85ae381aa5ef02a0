import { CONTRIBUTION_COLUMNS, type CaseTable } from '@/lib/collaboration/cases/list-in-case';

export const COMMENTS: CaseTable = {
  name: 'comments',
  columns: `${CONTRIBUTION_COLUMNS}, c.text,
    (SELECT coalesce(json_agg(json_build_object('id', id, 'name', name) ORDER BY id), '[]')
     FROM users WHERE id = ANY (c.mentions)) AS mentions`,
};
