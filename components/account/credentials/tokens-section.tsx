'use client';

import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Token } from '@/lib/people/access/schemas';
import { api } from '@/components/client/api/client';
import { useApiMutation } from '@/components/client/api/use-api-mutation';
import { usePagedList } from '@/components/client/api/use-paged-list';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { ConfirmDialog, FormDialog } from '@/components/kit/widgets/form-dialog';
import { Input } from '@/components/ui/input';
import { Section } from '@/components/ui/page';
import { PagedTable } from '@/components/kit/widgets/paged-table';
import { ShownOnce } from '@/components/ui/shown-once';
import type { Column } from '@/components/ui/table';
import { Time } from '@/components/kit/widgets/time';
import { userPath } from '@/components/kit/navigation/paths';

export function TokensSection({
  userId,
  description,
}: {
  userId: string;
  description: string;
}): ReactNode {
  const path = `${userPath(userId)}/tokens` as const;
  const list = usePagedList(path);
  const [creating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<Token | null>(null);
  const options = { invalidates: [path], inlineError: true };
  const create = useApiMutation(
    (form: FormData) => api.post(path, { name: String(form.get('name')) }),
    options,
  );
  const revoke = useApiMutation((id: string) => api.delete(`${path}/${id}`), {
    ...options,
    success: 'Token revoked',
  });

  const columns: Column<Token>[] = [
    { header: 'Name', className: 'wrap-anywhere', cell: ({ name }) => name },
    {
      header: 'Created',
      cell: ({ createdAt }) => <Time value={createdAt} className="text-muted" />,
    },
    {
      header: 'Actions',
      headerContent: null,
      className: 'w-0',
      cell: (token) => (
        <Button size="sm" aria-label={`Revoke ${token.name}`} onClick={() => setRevoking(token)}>
          Revoke
        </Button>
      ),
    },
  ];
  return (
    <Section
      title="API tokens"
      description={description}
      actions={
        <Button icon={Plus} onClick={() => setCreating(true)}>
          New token
        </Button>
      }
    >
      {create.data && create.data.id !== revoke.variables && (
        <ShownOnce noun="token" secret={create.data.token} />
      )}
      <PagedTable
        label="API tokens"
        list={list}
        columns={columns}
        rowKey={({ id }) => id}
        empty={<p className="p-4 text-muted">No tokens yet.</p>}
      />
      {creating && (
        <FormDialog
          size="sm"
          title="New token"
          submitLabel="Create token"
          onSubmit={create.mutateAsync}
          onClose={() => setCreating(false)}
        >
          <Field
            label="Name"
            hint="What will use it, so that you know later what revoking it stops."
          >
            <Input name="name" required autoComplete="off" />
          </Field>
        </FormDialog>
      )}
      {revoking && (
        <ConfirmDialog
          danger
          title={`Revoke “${revoking.name}”?`}
          description="Whatever uses it is refused from its next request."
          confirmLabel="Revoke token"
          onConfirm={() => revoke.mutateAsync(revoking.id)}
          onClose={() => setRevoking(null)}
        />
      )}
    </Section>
  );
}
