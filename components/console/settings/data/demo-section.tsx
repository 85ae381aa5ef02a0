import { Fragment, useState, type ReactNode } from 'react';
import type { DemoStatus } from '@/lib/installation/demo/schemas';
import { api } from '@/components/client/api/client';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { Button, ButtonLink } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/kit/widgets/form-dialog';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/page';
import { SettingRow, SettingRows } from '@/components/ui/setting-row';

async function removeDemo(): Promise<void> {
  await api.delete('/demo');
  // The caller's own account may have gone with it.
  location.reload();
}

function WhatGoes({ demo }: { demo: DemoStatus }): ReactNode {
  const { names, triedInstances, releasedTasks } = demo;
  const tried =
    triedInstances > 0 ? `, including ${triedInstances} started since with a demo account` : '';
  const rows = {
    Accounts: names.people.join(', '),
    Groups: names.groups.join(', '),
    Queues: names.queues.join(', '),
    Teams: names.teams.join(', '),
    Processes: names.processes.join(', '),
    Instances: `${demo.instances}${tried}`,
    Tasks: `${demo.tasks}, with their history`,
  };
  return (
    <>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 rounded-lg border p-3">
        {Object.entries(rows).map(([kind, text]) => (
          <Fragment key={kind}>
            <dt className="font-medium">{kind}</dt>
            <dd className="text-muted">{text || 'None'}</dd>
          </Fragment>
        ))}
      </dl>
      <p className="text-muted">
        Whatever your own people made, worked on or use stays, and so does every standalone task
        created since the demo was loaded.
        {releasedTasks > 0 &&
          ` Demo accounts hold ${releasedTasks} of the tasks that stay, which will be released.`}
      </p>
    </>
  );
}

export function DemoSection(): ReactNode {
  const { data: demo, refetch, isFetching } = useApiQuery('/demo');
  const [confirming, setConfirming] = useState(false);
  if (!demo?.loaded) return null;

  const remove = (
    <Button
      variant="danger"
      disabled={!demo.removable}
      busy={isFetching}
      onClick={() => refetch().then(() => setConfirming(true))}
    >
      Remove the demo
    </Button>
  );
  return (
    <Section title="Demo">
      <SettingRows>
        <SettingRow title="The demo company is loaded" action={remove}>
          {demo.people} people, {demo.instances} instances and {demo.tasks} tasks.
        </SettingRow>
      </SettingRows>
      {!demo.removable && (
        <Notice
          tone="info"
          action={
            <ButtonLink size="sm" href="/admin/people">
              Go to People
            </ButtonLink>
          }
        >
          First add an admin of your own who can sign in: give them a password, or have them use
          single sign-on once.
        </Notice>
      )}
      {confirming && (
        <ConfirmDialog
          danger
          size="md"
          title="Remove the demo?"
          description="These are deleted for good, and the accounts’ tokens stop working."
          confirmLabel="Remove the demo"
          onConfirm={removeDemo}
          onClose={() => setConfirming(false)}
        >
          <WhatGoes demo={demo} />
        </ConfirmDialog>
      )}
    </Section>
  );
}
