import { Lacking, type Run } from './run';
import type { Answers, Question } from './state';

/** Asks the world outside the instance, once in a step. */
export function lookUp<Asked extends Question>(run: Run, question: Asked): Answers[Asked['about']] {
  const answer = run.loaded.answers.get(JSON.stringify(question));
  if (answer === undefined) throw new Lacking({ question });
  return answer as Answers[Asked['about']];
}
