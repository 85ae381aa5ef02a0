import { compact, uniq } from 'es-toolkit';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SavedView } from '@/lib/views/schemas';
import { fieldError } from '../api/api-error';
import { api } from '../api/client';
import { useApiMutation } from '../api/use-api-mutation';
import { useMe } from '../api/use-me';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { FormDialog } from '../ui/form-dialog';
import { Input, Select } from '../ui/input';

/** No group's id has a comma. */
const EVERYBODY = ',';

interface ViewDialogProps {
  view?: SavedView;
  filters: Record<string, string>;
  onClose: () => void;
}

export function ViewDialog({ view, filters, onClose }: ViewDialogProps): ReactNode {
  const me = useMe();
  const save = useApiMutation(
    (form: FormData) => {
      const audience = String(form.get('audience'));
      const group = audience === EVERYBODY ? null : audience || null;
      const body = { name: form.get('name'), filters, shared: audience !== '', group };
      return view ? api.put(`/views/${view.id}`, body) : api.post('/views', body);
    },
    { invalidates: ['/views'], success: 'View saved', inlineError: true },
  );
  const remove = useApiMutation((id: string) => api.delete(`/views/${id}`), {
    invalidates: ['/views'],
    success: 'View deleted',
  });

  return (
    <FormDialog
      size="sm"
      title={view ? 'Edit this view' : 'Save this view'}
      description="Its search, filters and sort get a place in the sidebar."
      submitLabel="Save view"
      onSubmit={save.mutateAsync}
      onClose={onClose}
    >
      <Field label="Name" error={fieldError(save.error, 'name')}>
        <Input name="name" required maxLength={80} autoComplete="off" defaultValue={view?.name} />
      </Field>
      <Field label="Shown to" hint="People see only their own tasks in a shared view.">
        <Select name="audience" defaultValue={view?.shared ? (view.group ?? EVERYBODY) : ''}>
          <option value="">Only me</option>
          {me.access !== 'worker' && <option value={EVERYBODY}>Everybody</option>}
          {uniq(compact([...me.groups, view?.group])).map((group) => (
            <option key={group} value={group}>
              The group {group}
            </option>
          ))}
        </Select>
      </Field>
      {view && (
        <Button
          variant="danger"
          icon={Trash2}
          className="self-start"
          busy={remove.isPending}
          onClick={() => remove.mutate(view.id, { onSuccess: onClose })}
        >
          Delete view
        </Button>
      )}
    </FormDialog>
  );
}
