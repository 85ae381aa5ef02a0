import { useState, type ReactNode } from 'react';
import type { DemoStatus } from '@/lib/demo/schemas';
import { api } from '../api/client';
import { useApiQuery } from '../api/use-api-query';
import { Button, ButtonLink } from '../ui/button';
import { ConfirmDialog } from '../ui/confirm-dialog';
import { Notice } from '../ui/notice';
import { Section } from '../ui/page';
import { SettingRow, SettingRows } from '../ui/setting-row';

async function removeDemo(): Promise<void> {
  await api.delete('/demo');
  // The caller's own account may have gone with it.
  location.reload();
}

export function DemoSection(): ReactNode {
  const demo = useApiQuery<DemoStatus>('/demo').data;
  const [confirming, setConfirming] = useState(false);
  if (!demo?.loaded) return null;

  const remove = (
    <Button variant="danger" disabled={!demo.removable} onClick={() => setConfirming(true)}>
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
          First add an admin of your own, with a password, so that somebody can still sign in.
        </Notice>
      )}
      {confirming && (
        <ConfirmDialog
          danger
          size="md"
          title="Remove the demo?"
          description="This deletes the demo’s accounts, the instances of the example processes that they started, and the tasks that they created. Your own people and processes, and the instances of those, stay. The demo does not come back."
          confirmLabel="Remove the demo"
          onConfirm={removeDemo}
          onClose={() => setConfirming(false)}
        />
      )}
    </Section>
  );
}
