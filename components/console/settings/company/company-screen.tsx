'use client';

import { useRouter } from 'next/navigation';
import { useRef, useState, type ReactNode } from 'react';
import { api } from '@/components/client/api/client';
import { changedFields } from '@/components/client/api/own-changes';
import { useApiMutation } from '@/components/client/api/use-api-mutation';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { FormCard } from '@/components/kit/widgets/form-card';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { t } from '@/components/ui/language';
import { Page } from '@/components/ui/page';
import { Loaded } from '@/components/ui/states';
import type { Company } from '@/lib/people/company/schemas';
import { toPng } from './to-png';

function CompanyForm({ company }: { company: Company }): ReactNode {
  const router = useRouter();
  const picker = useRef<HTMLInputElement>(null);
  const [logo, setLogo] = useState(company.logo);
  const [fault, setFault] = useState<string | null>(null);
  const [saved, setSaved] = useState(company);
  const save = useApiMutation(
    async (entered: Company) => {
      await api.put('/company', changedFields(saved, entered));
      setSaved(entered);
      router.refresh();
    },
    { invalidates: ['/company'], success: t('Saved'), inlineError: true },
  );

  async function pick(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      setLogo(await toPng(file));
      setFault(null);
    } catch {
      setFault(t('“{name}” is not a picture that this browser can read.', { name: file.name }));
    }
    input.value = '';
  }

  return (
    <FormCard
      submitLabel={t('Save')}
      status={save}
      onSubmit={(values) => save.mutate({ name: String(values.get('name')) || null, logo })}
    >
      <Field label={t('Name')} className="sm:col-span-2">
        <Input name="name" defaultValue={company.name ?? ''} autoComplete="organization" />
      </Field>
      <Field label={t('Logo')} path="logo" hint={t('PNG, JPEG, SVG or WebP.')} error={fault}>
        <Button className="self-start" onClick={() => picker.current?.click()}>
          {t('Choose a picture')}
        </Button>
      </Field>
      <input
        ref={picker}
        hidden
        type="file"
        accept="image/*"
        onChange={(event) => void pick(event.currentTarget)}
      />
      {logo && (
        <div className="flex items-center justify-between gap-3">
          <img
            src={`data:image/png;base64,${logo}`}
            alt={t('Logo')}
            className="max-h-16 min-w-0 rounded bg-white object-contain p-1.5"
          />
          <Button onClick={() => setLogo(null)}>{t('Remove')}</Button>
        </div>
      )}
    </FormCard>
  );
}

export function CompanyScreen(): ReactNode {
  const query = useApiQuery('/company');
  return (
    <Page
      narrow
      title={t('Company')}
      description={t('The name and the logo show on the sign-in page, in the sidebar and in mail.')}
    >
      <Loaded query={query}>{(company) => <CompanyForm company={company} />}</Loaded>
    </Page>
  );
}
