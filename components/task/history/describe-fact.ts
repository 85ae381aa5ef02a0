import type { HistoryEntry } from '@/lib/tasks/store/schemas';
import { formatTime, type Region } from '@/components/ui/format-time';

const REFUSALS: Record<string, string> = {
  not_eligible: 'it was not offered to them',
  unclaimed: 'they had not claimed it',
  not_holder: 'somebody else held it',
};

const list = new Intl.ListFormat('en-GB');

function describeBirth({ holder, toName, queue, queueName, role, roleName }: HistoryEntry): string {
  const routes = [
    holder && ` for ${toName ?? holder}`,
    role && ` for the role ${roleName ?? role}`,
    queue && ` in the queue ${queueName ?? queue}`,
  ];
  return `created the task${routes.filter(Boolean).join('')}`;
}

function describeMove({ actor, from, fromName, to, toName, granted }: HistoryEntry): string {
  const [loser, gainer] = [fromName ?? from, toName ?? to];
  if (!gainer) return `took it back from ${loser}`;
  const override = granted ? ', overriding the process’s rules' : '';
  if (from === actor) return `handed it over to ${gainer}${override}`;
  return `${loser ? `reassigned it from ${loser}` : 'assigned it'} to ${gainer}${override}`;
}

function describeEdit(field: string, value: unknown, region: Region): string {
  switch (field) {
    case 'locked':
      return value ? 'locked it' : 'unlocked it';
    case 'processVersion':
      return `migrated its case to version ${value}`;
    case 'followUpAt':
      return value ? `snoozed it until ${formatTime(String(value), region)}` : 'ended the snooze';
    case 'dueAt':
      return value ? `made it due ${formatTime(String(value), region)}` : 'removed the due date';
    case 'priority':
      return `set the priority to ${value}`;
    case 'name':
      return `renamed it “${value}”`;
    default:
      return `changed the ${field}`;
  }
}

/** What a fact's actor did, as the rest of a sentence that starts with their name. */
export function describeFact(fact: HistoryEntry, region: Region): string {
  if (fact.causeCode === 'sent_back') {
    return fact.type === 'announced'
      ? `sent it back${fact.holder ? ` to ${fact.toName ?? fact.holder}` : ''}`
      : 'sent the case back to an earlier step';
  }
  switch (fact.type) {
    case 'announced':
      return describeBirth(fact);
    case 'taken':
      return 'opened it';
    case 'reassigned':
      return describeMove(fact);
    case 'offered':
      return fact.role
        ? `offered it to the role ${fact.roleName ?? fact.role}`
        : 'withdrew the offer';
    case 'enqueued':
      return fact.queue
        ? `moved it to the queue ${fact.queueName ?? fact.queue}`
        : 'took it out of its queue';
    case 'updated':
      if (fact.changes?.suspended !== undefined)
        return fact.changes.suspended ? 'suspended its case' : 'resumed its case';
      return list.format(
        Object.entries(fact.changes ?? {}).map(([field, value]) =>
          describeEdit(field, value, region),
        ),
      );
    case 'refused':
      return `could not complete it: ${REFUSALS[fact.code ?? ''] ?? fact.code}`;
    case 'eligibility_failed':
      return `could not work out who may do it (${fact.slot})`;
    default:
      return `${fact.type} it`;
  }
}
