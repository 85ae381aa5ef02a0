/** form-js's messages, in the words that the server uses for the same faults. */
const WORDING = new Map([
  ['Field is required.', 'This field is required.'],
  ['Value is not a number.', 'Enter a number.'],
  ['Value is expected to be an integer.', 'Enter a whole number.'],
  ['Value is expected to have at most 1 decimal digit.', 'Use at most 1 decimal place.'],
  [
    'Value is expected to have at most {value} decimal digits.',
    'Use at most {value} decimal places.',
  ],
  ['Field must match pattern {value}.', 'Match the pattern {value}.'],
  ['Field must have minimum value of {value}.', 'Enter {value} or more.'],
  ['Field must have maximum value of {value}.', 'Enter {value} or less.'],
  ['Field must have minimum length of {value}.', 'Enter at least {value} characters.'],
  ['Field must have maximum length of {value}.', 'Enter at most {value} characters.'],
  ['Field must be a valid email.', 'Enter an email address, such as name@example.com.'],
  ['Add new', 'Add a row'],
]);

export function translate(template: string, values: Record<string, unknown> = {}): string {
  const wording = WORDING.get(template) ?? template;
  return wording.replaceAll(/\{(\w+)\}/g, (placeholder, name) =>
    String(values[name] ?? placeholder),
  );
}
