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

const STATUSES = {
  '': 'Any status',
  active: 'Active',
  incident: 'With an incident',
  completed: 'Completed',
  cancelled: 'Cancelled',
};

export function InstancesScreen(): ReactNode {
  const [{ q, processId }] = useUrlState();
  const status = useUrlChoice('status', STATUSES);
  const list = usePagedList('/instances', {
    q,
    processId,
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
        </div>
        <InstanceTable list={list} />
      </div>
    </Page>
  );
}
