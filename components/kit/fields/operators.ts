import type { FieldType, Operator } from '@/engine/tasks/fields/field';

const FIGURES = { gte: 'at least', lte: 'at most', gt: 'over', lt: 'under', eq: 'is' };

/** What can be asked of each type, in words. The first is the likeliest. */
export const OPERATOR_WORDS: Record<FieldType, Partial<Record<Operator, string>>> = {
  text: { contains: 'contains', eq: 'is' },
  number: FIGURES,
  money: FIGURES,
  date: { gte: 'from', lte: 'until', eq: 'on', gt: 'after', lt: 'before' },
  person: { eq: 'is' },
  boolean: { eq: 'is' },
};
