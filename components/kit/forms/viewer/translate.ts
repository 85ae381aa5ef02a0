const WORDING = new Map([['Add new', 'Add a row']]);

/** form-js's own texts, in Baton's words. */
export function translate(template: string, values: Record<string, unknown> = {}): string {
  const wording = WORDING.get(template) ?? template;
  return wording.replaceAll(/\{(\w+)\}/g, (placeholder, name) =>
    String(values[name] ?? placeholder),
  );
}
