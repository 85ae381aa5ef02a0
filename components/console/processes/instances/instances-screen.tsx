'use client';

import type { ReactNode } from 'react';
import { usePagedList } from '@/components/client/api/use-paged-list';
import { useUrlState } from '@/components/client/api/use-url-state';
import {
  PROCESSES,
  UrlPicker,
  UrlSelect,
  useUrlChoice,
} from '@/components/kit/widgets/url-filters';
import { Page } from '@/components/ui/page';
import { UrlSearch } from '@/components/kit/widgets/url-search';
import { InstanceTable } from './instance-table';
import { useFieldTable } from '@/components/console/shared/field-table';
import { FieldTools } from '@/components/kit/fields/field-tools';
import { readFieldSort, readFilters } from '@/components/kit/navigation/table-state';

const STATUSES = {
  '': 'Any status',
  active: 'Active',
  incident: 'With an incident',
  completed: 'Completed',
  cancelled: 'Cancelled',
};

export function InstancesScreen(): ReactNode {
  const [params] = useUrlState();
  const { q, processId } = params;
  const { fields, columns } = useFieldTable();
  const status = useUrlChoice('status', STATUSES);
  const list = usePagedList('/instances', {
    q,
    processId,
    field: readFilters(params),
    ...readFieldSort(params),
    ...(status === 'incident' ? { hasIncident: true } : { status }),
  });
  return (
    <Page
      title="Instances"
      description="Every run of a process, newest first: where it is, and who did what."
    >
      <div className="space-y-3">
        <div className="flex flex-wrap gap-2">
          <UrlSearch label="Find by business key" />
          <UrlSelect name="status" label="Status" options={STATUSES} />
          <UrlPicker name="processId" label="Process" source={PROCESSES} />
          <FieldTools fields={fields} columns={fields} />
        </div>
        <InstanceTable list={list} fieldColumns={columns} />
      </div>
    </Page>
  );
}
