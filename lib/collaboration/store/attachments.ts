import { CONTRIBUTION_COLUMNS, type CaseTable } from '@/lib/collaboration/cases/list-in-case';

export const ATTACHMENTS: CaseTable = {
  name: 'attachments',
  columns: `${CONTRIBUTION_COLUMNS}, c.name, octet_length(c.bytes) AS size`,
};

/** SQL for an attachment `c` from a start form that has not been submitted. */
export const UNUSED = 'c.task_id IS NULL AND c.root_instance_id IS NULL';
