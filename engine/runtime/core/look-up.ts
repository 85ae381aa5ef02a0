import type { Binding } from '../../model/definition';
import { Lacking, type Run } from './run';
import type { Activation, Answers, Bound, Question } from './state';
import { nameAt } from './values';

/** Asks the world outside the instance, once in a step. */
export function lookUp<Asked extends Question>(run: Run, question: Asked): Answers[Asked['about']] {
  const answer = run.loaded.answers.get(JSON.stringify(question));
  if (answer === undefined) throw new Lacking({ question });
  return answer as Answers[Asked['about']];
}

export function boundAt(run: Run, at: Activation, binding: Binding = { to: 'latest' }): Bound {
  const { to } = binding;
  if (to === 'version') return { to, value: nameAt(run, at, binding.version, 'version') };
  return { to, value: to === 'tag' ? nameAt(run, at, binding.tag, 'version tag') : null };
}
