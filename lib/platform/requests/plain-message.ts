import type { z } from 'zod';

const FORMATS: Record<string, string> = {
  email: 'Give an email address, such as ann@example.com.',
  url: 'Give an address, such as https://example.com.',
  date: 'Give a date, such as 2030-01-31.',
};
const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a JSON object',
  record: 'a JSON object',
};

function beyond(origin: string, bound: string, limit: number | bigint): string {
  const amount = `${bound} ${limit.toLocaleString('en')}`;
  if (origin === 'string') return `Use ${amount} characters.`;
  if (origin === 'array') return `Give ${amount} of these.`;
  return `Give a number that is ${amount}.`;
}

/** What is wrong with a field, in words that can stand beside it. A schema's own come first. */
export function plainMessage(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'This is required.';
  switch (issue.code) {
    case 'too_big':
      return beyond(issue.origin, issue.inclusive === false ? 'below' : 'at most', issue.maximum);
    case 'too_small':
      if (issue.input === '') return 'This cannot be blank.';
      return beyond(issue.origin, issue.inclusive === false ? 'above' : 'at least', issue.minimum);
    case 'invalid_type':
      return `Give ${TYPES[issue.expected] ?? `a ${issue.expected}`}.`;
    case 'invalid_value':
      return `Give one of: ${issue.values.join(', ')}.`;
    case 'invalid_format':
      return FORMATS[issue.format] ?? 'This is not in the right format.';
    case 'invalid_union':
      return 'options' in issue && Array.isArray(issue.options)
        ? `Give one of: ${issue.options.join(', ')}.`
        : 'This is not a value that can go here.';
    default:
      return 'This is not a value that can go here.';
  }
}
