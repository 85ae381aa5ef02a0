import { variablesReadBy } from '../expressions/core/expression';
import { decisionsIn, withSettings } from '../forms/decisions';
import type { FormSchema } from '../forms/form';
import { ownValue } from '../base/json';
import type { UserTask } from '../model/definition';
import { followingConditions } from '../model/suggest-forms';
import type { Run } from './core/run';

const schemaOf = (task: UserTask): FormSchema | null =>
  task.outputRules.form?.schema ?? task.suggestedForm;

/** A task's form, with `askAfresh` on each decision that somebody has made in this instance before. */
export function forThisRound(run: Run, task: UserTask, schema: FormSchema): FormSchema {
  const { definition, checkpoint } = run;
  const done = Object.keys(checkpoint.performers).map((id) => ownValue(definition.nodes, id));
  if (done.length === 0) return schema;
  const decisions = (step: UserTask, form: FormSchema): ReturnType<typeof decisionsIn> =>
    decisionsIn(form, followingConditions(definition, step).flatMap(variablesReadBy));
  const wasDecided = (key: string | undefined): boolean =>
    done.some((step) => {
      if (step?.kind !== 'userTask') return false;
      const form = schemaOf(step);
      return (
        step.id === task.id || (!!form && decisions(step, form).some((field) => field.key === key))
      );
    });
  const stale = decisions(task, schema).filter(({ key }) => wasDecided(key));
  if (stale.length === 0) return schema;
  // A suggested form sends nothing for a blank, which would let the old decision stand.
  const insist = schema === task.suggestedForm && { validate: { required: true } };
  return withSettings(schema, stale, { askAfresh: true, ...insist });
}
