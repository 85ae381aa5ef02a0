import { median, range } from 'es-toolkit';
import { judge } from '../support/report';
import { compileExpression } from '@/engine/expressions/compile-expression';
import { evaluateCondition } from '@/engine/expressions/evaluate';
import type { Section } from './section';

const CONDITIONS = {
  FEEL: '=order.total > 1000.50 and region = "north" and not(approved)',
  JUEL: "${order.total > 1000.50 && region == 'north' && !approved}",
};
const ROUNDS = 9;
const EVALUATIONS = 20_000;

/** A gateway's condition, already compiled, over data that changes each time. */
export const expressions: Section = async () => {
  const environment = { now: new Date().toISOString(), timeZone: 'UTC' };
  for (const [language, text] of Object.entries(CONDITIONS)) {
    const condition = compileExpression(text, { position: 'condition' });
    const rounds = range(ROUNDS).map(() => {
      const startedAt = performance.now();
      for (let total = 0.25; total < EVALUATIONS; total++) {
        const variables = { order: { total }, region: 'north', approved: false };
        const result = evaluateCondition(condition, variables, environment);
        if (!result.ok || result.value !== total > 1000.5) throw new Error(`${text} is wrong.`);
      }
      return (1000 * (performance.now() - startedAt)) / EVALUATIONS;
    });
    judge(
      `${language} condition, µs`,
      median(rounds),
      { atMost: 20 },
      `median of ${ROUNDS} rounds`,
    );
  }
};
