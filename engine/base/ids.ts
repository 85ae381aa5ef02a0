/** The one spelling of a user, group or queue id (rule I1). */
export function normaliseId(text: string): string {
  // Lower-casing can undo composition, so normalising comes last.
  return text.trim().toLowerCase().normalize('NFC');
}

/** Splits comma-separated ids, dropping blanks and repeats. */
export function splitIds(texts: readonly string[]): string[] {
  const ids = texts.flatMap((text) => text.split(',')).map(normaliseId);
  return [...new Set(ids.filter(Boolean))];
}

export const MAX_ID_LENGTH = 256;
