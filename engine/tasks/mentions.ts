const MAX_MENTIONS = 20;

/** What follows each @ that starts a word: enough of the line to hold a name. */
export function afterEachAt(text: string): string[] {
  const found = [...text.matchAll(/(?<![\p{L}\p{N}@])@(?=([^\s@][^\n]{0,79}))/gu)];
  return found.slice(0, MAX_MENTIONS).map(([, phrase = '']) => phrase.replaceAll(/\s+/g, ' '));
}
