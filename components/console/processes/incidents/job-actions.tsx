import { useState, type ReactNode } from 'react';
import type { ListedJob } from '@/lib/processes/jobs/schemas';
import { Button } from '@/components/ui/button';
import { CompleteJobDialog, FailJobDialog } from './dialogs';

const DIALOGS = { Complete: CompleteJobDialog, Fail: FailJobDialog };
type Verb = keyof typeof DIALOGS;

export function JobActions({ job }: { job: ListedJob }): ReactNode {
  const [verb, setVerb] = useState<Verb | null>(null);
  const Opened = verb && DIALOGS[verb];
  return (
    <div className="flex justify-end gap-1.5 max-sm:flex-col">
      {(Object.keys(DIALOGS) as Verb[]).map((each) => (
        <Button key={each} size="sm" onClick={() => setVerb(each)}>
          {each}
        </Button>
      ))}
      {Opened && <Opened job={job} onClose={() => setVerb(null)} />}
    </div>
  );
}
