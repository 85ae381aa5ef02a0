import { Mail } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { KeptMessage, KeptMessageDetail } from '@/lib/processes/messages/schemas';
import { api } from '@/components/client/api/client';
import { useApiMutation } from '@/components/client/api/use-api-mutation';
import { usePagedList } from '@/components/client/api/use-paged-list';
import { useUrlState } from '@/components/client/api/use-url-state';
import { instancePage, LIVE } from '@/components/console/shared/pages';
import { QuietLink } from '@/components/console/shared/quiet-link';
import { DataView } from '@/components/kit/forms/data-view';
import { useInstanceChange } from '@/components/console/shared/use-instance-change';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/kit/widgets/form-dialog';
import { Dialog } from '@/components/ui/dialog';
import { Section } from '@/components/ui/page';
import { PagedTable } from '@/components/kit/widgets/paged-table';
import { EmptyState } from '@/components/ui/states';
import type { Column } from '@/components/ui/table';
import { Time } from '@/components/kit/widgets/time';
import { UrlSearch } from '@/components/kit/widgets/url-search';
import { useNames } from '@/components/kit/widgets/use-names';

const instanceLink = (id: string): ReactNode => (
  <QuietLink href={instancePage(id)}>instance #{id}</QuietLink>
);

const columnsOf = (nameOf: (id: string) => string): Column<KeptMessage>[] => [
  {
    header: 'Message',
    className: 'max-w-0',
    cell: ({ name, correlationKey, instanceId, reachedNames }) => (
      <div className="py-0.5 wrap-anywhere">
        <p className="font-medium">{name}</p>
        <p className="text-muted">
          {correlationKey === null ? 'No key' : `Key ${correlationKey}`}
          {instanceId && <> · for {instanceLink(instanceId)}</>}
          {reachedNames.length > 0 && ` · has reached ${reachedNames.join(', ')}`}
        </p>
      </div>
    ),
  },
  {
    header: 'Sent by',
    className: 'w-1/5 max-w-0 truncate max-md:hidden',
    cell: ({ thrownBy, sentBy }) => (thrownBy ? instanceLink(thrownBy) : sentBy && nameOf(sentBy)),
  },
  {
    header: 'Expires',
    className: 'w-0 whitespace-nowrap max-sm:hidden',
    cell: ({ expiresAt }) => <Time value={expiresAt} format="relative" className="text-muted" />,
  },
];

export function KeptMessages(): ReactNode {
  const [{ q }] = useUrlState();
  const list = usePagedList('/messages', { q }, LIVE);
  const nameOf = useNames(list.items.map(({ sentBy }) => sentBy));
  const [discarding, setDiscarding] = useState<KeptMessage | null>(null);
  const [shown, setShown] = useState<KeptMessageDetail | null>(null);
  // Only on request, so that each look is one entry in the audit log.
  const read = useApiMutation((id: string) => api.get(`/messages/${id}`).then(setShown));
  const discard = useInstanceChange(
    (id: string) => api.delete(`/messages/${id}`),
    'Message discarded',
  );
  const actions: Column<KeptMessage> = {
    header: 'Actions',
    headerContent: null,
    className: 'w-0 md:w-40',
    cell: (message) => (
      <div className="flex justify-end gap-1.5 max-sm:flex-col">
        <Button size="sm" onClick={() => read.mutate(message.id)}>
          Variables
        </Button>
        <Button size="sm" onClick={() => setDiscarding(message)}>
          Discard
        </Button>
      </div>
    ),
  };
  return (
    <Section
      title="Kept messages"
      description="Each waits for an instance to take it, until it expires."
      actions={<UrlSearch label="Search kept messages" />}
    >
      <PagedTable
        label="Kept messages"
        list={list}
        columns={[...columnsOf(nameOf), actions]}
        rowKey={({ id }) => id}
        empty={
          <EmptyState icon={Mail} title={q ? 'No kept message found' : 'No message is kept'} />
        }
      />
      {shown && (
        <Dialog
          title={`Variables of “${shown.name}”`}
          description="Each look goes in the audit log."
          onClose={() => setShown(null)}
        >
          {Object.keys(shown.variables).length > 0 ? (
            <DataView data={shown.variables} />
          ) : (
            <p className="text-muted">It has none.</p>
          )}
        </Dialog>
      )}
      {discarding && (
        <ConfirmDialog
          title={`Discard “${discarding.name}”?`}
          description="An instance that comes to wait for it will wait until it is sent again."
          confirmLabel="Discard"
          danger
          onConfirm={() => discard(discarding.id)}
          onClose={() => setDiscarding(null)}
        />
      )}
    </Section>
  );
}
