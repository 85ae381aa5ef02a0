import type { JsonObject } from '@/engine/base/json';
import { useApiQuery } from '@/components/client/api/use-api-query';
import { useMe } from '@/components/client/api/use-me';
import type { TimelineEvent } from './timeline-events';

const WORDS = new Map<string, (detail: JsonObject) => string>([
  ['instance.migrated', ({ version }) => `migrated it to version ${version}`],
  [
    'instance.token_moved',
    ({ from, to }) =>
      from === to ? `created “${to}” afresh` : `moved it from “${from}” to “${to}”`,
  ],
  ['instance.suspended', () => 'suspended it'],
  ['instance.resumed', () => 'resumed it'],
  ['instance.restarted', (detail) => `restarted it as instance ${detail.as}`],
  ['instance.started_again', ({ original }) => `began it as a restart of instance ${original}`],
]);

/** What admins have done to an instance, for those who may read the audit log. */
export function useChanges(id: string): TimelineEvent[] {
  const enabled = useMe().permissions.includes('audit.read');
  const log = useApiQuery(
    '/audit',
    { subject: `instance:${id}`, source: 'admin', limit: 200 },
    { enabled },
  );
  return (log.data?.items ?? []).flatMap(({ at, actor, action, detail }) => {
    const text = WORDS.get(action)?.(detail);
    return text ? { at, actor, text, tone: 'accent', quote: detail.reason as string | null } : [];
  });
}
