import { chunk, compact, partition } from 'es-toolkit';
import { toast } from 'sonner';
import { countDestinations, type Destination } from '@/engine/tasks/count-destinations';
import type { BulkBody } from '@/lib/tasks/store/request-schemas';
import type { BulkResults, TaskHeader } from '@/lib/tasks/store/schemas';
import { ApiError } from '@/components/client/api/api-error';
import { api } from '@/components/client/api/client';
import { formatCount } from '@/components/ui/format-figures';
import { t } from '@/components/ui/language';

const IDS_A_CALL = 1000;
/** A call holds the lock of each case that it moves until it ends. */
const COMPLETIONS_A_CALL = 50;
const MOST_SAID = 3;
const TIME_TO_READ_MS = 12_000;

/** The API's own words for these name tasks and people by id. */
const REFUSALS: Partial<Record<string, string>> = {
  already_held: t('Somebody else holds it.'),
  invalid_outputs: t('Its form needs more. Open it.'),
  not_eligible: t('It is not offered to you.'),
  not_holder: t('You don’t hold it.'),
  stale_version: t('It has changed since you saw it.'),
  task_closed: t('It is closed.'),
  task_locked: t('It is locked, or its case is suspended.'),
};

type WithoutIds<Body> = Body extends unknown ? Omit<Body, 'taskIds'> : never;
export type BulkCommand = WithoutIds<BulkBody>;

/** With a `version`, the task is refused if it has changed since. */
export type Target = Pick<TaskHeader, 'id' | 'name'> &
  Partial<Pick<TaskHeader, 'caseId' | 'reference' | 'version'>>;
export type Outcome = BulkResults['results'][number] & { task: Target };

export const inAnyVersion = ({ id, name }: Target): Target => ({ id, name });

export async function runBulk(
  tasks: Target[],
  command: BulkCommand,
  signal?: AbortSignal,
): Promise<Outcome[]> {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const post = command.dryRun ? api.ask : api.post;
  const outcomes: Outcome[] = [];
  for (const some of chunk(
    [...byId.values()],
    command.command === 'complete' ? COMPLETIONS_A_CALL : IDS_A_CALL,
  )) {
    const taskIds = some.map(({ id }) => id);
    const versions = Object.fromEntries(
      some.flatMap(({ id, version }) => (version === undefined ? [] : [[id, version]])),
    );
    const { results } = await post('/tasks/bulk', { ...command, taskIds, versions }, { signal });
    for (const result of results) {
      const task = byId.get(result.taskId);
      const detail = REFUSALS[result.code ?? ''] ?? result.detail;
      if (task) outcomes.push({ ...result, detail, task });
    }
  }
  return outcomes;
}

/** Ends in one full stop. */
const sentence = (text: string): string => text.replace(/\.?$/, '.');

const isAstray = ({ kind }: Destination): boolean => kind === 'stranded' || kind === 'covered';

/** The title of a success, given "3 tasks" or "2 of 3 tasks". */
export type Done = (tasks: string) => string;

/** Says how a command went: what changed, where it ended up, and what didn't. */
export function announce(done: Done, outcomes: Outcome[], sayWhere = true): void {
  const [accepted, refused] = partition(outcomes, ({ ok }) => ok);
  const [changed, unchanged] = partition(accepted, (each) => each.changed);
  const places = countDestinations(
    sayWhere ? compact(accepted.map((each) => each.destination)) : [],
  );
  const description = compact([
    ...places.slice(0, MOST_SAID).map(({ count, words }) => `${formatCount(count)} ${words}`),
    places.length > MOST_SAID && t('The rest went elsewhere'),
    unchanged.length > 0 &&
      t('{count, plural, one {# task} other {# tasks}} needed no change', {
        count: unchanged.length,
      }),
    refused.length > 0 &&
      t('{count, number} refused: {why}', { count: refused.length, why: refused[0]?.detail }),
  ])
    .map(sentence)
    .join(' ');

  const count = outcomes.length;
  const share =
    changed.length < count
      ? t('{some, number} of {count, plural, one {# task} other {# tasks}}', {
          some: changed.length,
          count,
        })
      : t('{count, plural, one {# task} other {# tasks}}', { count });
  const title = changed.length > 0 ? done(share) : t('Nothing was changed');
  if (refused.length > 0 || places.some(isAstray))
    toast.warning(title, { description, duration: TIME_TO_READ_MS });
  else toast[changed.length > 0 ? 'success' : 'info'](title, { description });
}

/** Says where one task has ended up. Only if that is where it was meant to is it a success. */
function announceOne(
  { name }: Target,
  destination: Destination | null,
  success: string | null,
): void {
  if (destination && isAstray(destination)) {
    const said =
      destination.kind === 'stranded'
        ? t('“{name}” is {where}', { name, where: destination.words })
        : t('“{name}”: {where}', { name, where: destination.words });
    toast.warning(sentence(said), {
      duration: TIME_TO_READ_MS,
    });
  } else if (success) toast.success(success);
}

/** One command on one task, whose refusal is thrown. */
export async function sendOne(
  task: Target,
  command: BulkCommand,
  success: string | null,
): Promise<void> {
  const [outcome] = await runBulk([inAnyVersion(task)], command);
  if (!outcome?.ok)
    throw new ApiError(409, { code: outcome?.code ?? '', detail: outcome?.detail ?? '' });
  if (outcome.changed) announceOne(task, outcome.destination, success);
  else
    toast.info(t('Nothing was changed'), {
      description: t('“{name}” was like that already.', { name: task.name }),
    });
}

/** For a task that was just made or claimed. It is done, so failing to learn more is no failure. */
export async function announceArrival(task: Target, success: string | null = null): Promise<void> {
  const found = api.get(`/tasks/${task.id}/destination`);
  announceOne(task, await found.catch(() => null), success);
}
