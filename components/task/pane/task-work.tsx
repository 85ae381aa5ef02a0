import { Check } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { OpenedTask } from '@/lib/tasks/store/schemas';
import { hasCode } from '@/components/client/api/api-error';
import { useMe } from '@/components/client/api/use-me';
import { fileHooks } from '@/components/task/attachments/file-hooks';
import { DraftStatus } from '@/components/task/drafts/draft-status';
import { NewerDraft } from '@/components/task/drafts/newer-draft';
import { useDraft } from '@/components/task/drafts/use-draft';
import { focusFirstField } from '@/components/kit/forms/focus-first-field';
import { TaskForm, type TaskFormHandle } from '@/components/kit/forms/task-form';
import { CommandButton } from '@/components/kit/commands/command-button';
import { useCommands } from '@/components/kit/commands/registry';
import { Notice } from '@/components/ui/notice';
import { ErrorState, LoadingState } from '@/components/ui/states';
import { describeObstacle } from '@/components/task/commands/describe-obstacle';
import { useComplete } from '@/components/task/commands/use-complete';
import { useTaskContent } from './use-task-content';
import type { Option } from '@/engine/forms/choice-form';
import { OutcomeButtons, useOutcomeKeys } from '@/components/task/outcomes/outcome-buttons';
import { cn } from '@/components/ui/cn';
import { t } from '@/components/ui/language';
import { keyLabel } from '@/components/kit/commands/catalogue';

const SHUT_OUT = t('This task is no longer yours, nor offered to you.');

interface TaskWorkProps {
  task: OpenedTask;
  /** The person could open it, and now cannot: `task` is how they last saw it. */
  shutOut: boolean;
  nextId: string | undefined;
  onCompleted: () => void;
}

/** The form, and completing it. */
export function TaskWork({ task, shutOut, nextId, onCompleted }: TaskWorkProps): ReactNode {
  const me = useMe();
  const section = useRef<HTMLElement>(null);
  const form = useRef<TaskFormHandle>(null);
  const [typed, setTyped] = useState(false);
  const [formsShown, setFormsShown] = useState(0);
  const content = useTaskContent(task, typed);
  const complete = useComplete(task, form, nextId);
  const workable = !shutOut && (task.can.complete || task.can.claim);
  // A standalone task has no process to take outputs, though a question takes its answer.
  const hasForm = content !== null && (task.processId !== null || task.askedFrom !== null);
  const draft = useDraft(task, workable && hasForm);

  const outcomes = workable && hasForm ? task.outcomes : null;
  // Null is a try at completing with none chosen.
  const [chosen, setChosen] = useState<Option | null>();
  const canSend = workable && draft.ready && !draft.newer && !complete.isPending;

  function send(outcome: Option | null): void {
    setChosen(outcome);
    if (outcomes && !outcome) return;
    complete.mutate(outcome, { onSuccess: (completed) => completed && onCompleted() });
  }
  useOutcomeKeys(outcomes?.options ?? [], canSend ? send : null);
  useCommands({
    fill: workable && hasForm && (() => focusFirstField(section.current)),
    complete: canSend && (() => send(chosen ?? null)),
  });

  const obstacle = shutOut
    ? SHUT_OUT
    : (describeObstacle(task, me.id) ?? describeLimit(task, me.id));
  const invalid = hasCode(complete.error, 'invalid_outputs') ? complete.error : null;
  // Its answer may have been lost, or another tab may have been quicker.
  const isDone = task.completedBy === me.id;
  const failure = invalid || isDone ? null : complete.error;
  const kept = typed && ` ${t('What you typed is still here.')}`;

  function takeNewerDraft(): void {
    draft.takeNewer();
    setTyped(false);
    setFormsShown(formsShown + 1);
  }

  return (
    <section ref={section} aria-label={t('Work')} data-task-form className="space-y-4">
      {obstacle && !failure && (
        <Notice tone={isDone ? 'success' : typed ? 'warning' : 'neutral'}>
          {obstacle}
          {kept}
        </Notice>
      )}
      <div className={cn('group/form', hasForm && 'rounded-xl border shadow-control')}>
        {!draft.ready && draft.error && <ErrorState error={draft.error} onRetry={draft.retry} />}
        {!draft.ready && !draft.error && <LoadingState label={t('Loading the form')} rows={3} />}
        {hasForm && draft.ready && (
          <div className="p-4 md:p-5">
            <TaskForm
              key={formsShown}
              ref={form}
              {...content}
              form={content.form ?? null}
              readOnly={!workable && !typed}
              decisive={outcomes?.key}
              errors={invalid?.errors}
              {...fileHooks(task.id)}
              draft={draft.values}
              onChange={(values) => {
                setTyped(true);
                draft.save(values);
              }}
            />
          </div>
        )}
        {(workable || failure) && (
          <div
            className={cn(
              // The form would push a button away from under the pointer, as it appears.
              'space-y-3 group-has-[[role=status][aria-busy]]/form:invisible',
              hasForm && 'sticky bottom-0 z-10 rounded-b-xl border-t bg-subtle px-4 py-3 md:px-5',
            )}
          >
            {workable && draft.newer && (
              <NewerDraft draft={draft.newer} onTake={takeNewerDraft} onKeepOwn={draft.keepOwn} />
            )}
            {failure && (
              <Notice tone="danger">
                {!hasCode(failure, 'unanswered') && `${t('Not completed.')} `}
                {obstacle ?? failure.message}
                {kept}
              </Notice>
            )}
            {outcomes && (
              <p className="flex flex-wrap items-baseline gap-x-3">
                <span className="font-medium">{outcomes.label}</span>
                <span
                  role="status"
                  className={cn('text-xs', chosen ? 'text-muted' : 'text-danger')}
                >
                  {chosen === null && t('Choose one to complete the task.')}
                  {chosen &&
                    complete.data === false &&
                    t('Fill in the rest, then choose “{outcome}” again, or press {key}.', {
                      outcome: chosen.label,
                      key: keyLabel('complete'),
                    })}
                </span>
              </p>
            )}
            {workable && (
              <div className="flex flex-wrap items-center justify-between gap-2">
                {outcomes ? (
                  <OutcomeButtons
                    label={outcomes.label}
                    options={outcomes.options}
                    chosen={chosen}
                    busy={complete.isPending}
                    onChoose={(option) => canSend && send(option)}
                  />
                ) : (
                  <CommandButton
                    command="complete"
                    variant="primary"
                    icon={Check}
                    busy={complete.isPending}
                    className="max-sm:w-full"
                  >
                    {task.askedFrom
                      ? t('Send the answer')
                      : task.holder === null
                        ? t('Claim and complete')
                        : t('Complete')}
                  </CommandButton>
                )}
                <DraftStatus state={draft.newer ? 'idle' : draft.state} from={draft.from} />
              </div>
            )}
          </div>
        )}
      </div>
    </section>
  );
}

function describeLimit({ can, holder, data }: OpenedTask, myId: string): string | null {
  if (can.claim || can.complete) return null;
  if (holder === myId)
    return t('You may no longer do this task. Release it, so that somebody else can.');
  return data
    ? t('It is waiting for somebody to claim it.')
    : t('It is not offered to you, so its form and data are not shown.');
}
