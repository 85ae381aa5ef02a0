import { partition, uniq } from 'es-toolkit';
import { CircleCheck, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted, formatCount } from '../console/format-figures';
import { useNames } from '../console/use-names';
import type { Outcome } from './run-bulk';

const MOST_LISTED = 100;

/** Who would get how many, when tasks are spread. */
function Shares({ userIds }: { userIds: string[] }): ReactNode {
  const nameOf = useNames(userIds);
  const shares = uniq(userIds).map(
    (id) => `${formatCount(userIds.filter((other) => other === id).length)} to ${nameOf(id)}`,
  );
  return <p className="pl-6 text-muted">{shares.join(', ')}</p>;
}

export function BulkPreview({ outcomes }: { outcomes: Outcome[] }): ReactNode {
  const [accepted, refused] = partition(outcomes, ({ ok }) => ok);
  const userIds = accepted.flatMap(({ userId }) => userId ?? []);
  return (
    <div className="divide-y *:p-3">
      {accepted.length > 0 && (
        <div>
          <p className="flex items-center gap-2 font-medium">
            <CircleCheck className="text-success" /> {counted(accepted.length, 'task')} would be
            accepted
          </p>
          {userIds.length > 0 && <Shares userIds={userIds} />}
        </div>
      )}
      {refused.length > 0 && (
        <div className="space-y-1.5">
          <p className="flex items-center gap-2 font-medium">
            <CircleX className="text-danger" /> {counted(refused.length, 'task')} would be refused
          </p>
          <ul
            aria-label="Refused"
            tabIndex={0}
            className="max-h-36 space-y-1.5 overflow-y-auto pl-6 text-xs wrap-anywhere"
          >
            {refused.slice(0, MOST_LISTED).map(({ task, detail }) => (
              <li key={task.id}>
                <span className="font-medium">
                  {[task.name, task.businessKey].filter(Boolean).join(' · ')}
                </span>
                <span className="block text-muted">{detail}</span>
              </li>
            ))}
            {refused.length > MOST_LISTED && (
              <li>and {formatCount(refused.length - MOST_LISTED)} more</li>
            )}
          </ul>
        </div>
      )}
    </div>
  );
}
