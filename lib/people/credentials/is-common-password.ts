/** The library's list leaves out runs and repeats, which its own matcher finds by rule. */
const RUNS = ['01234567890123456789', 'abcdefghijklmnopqrstuvwxyz', 'qwertyuiopasdfghjklzxcvbnm'];

/** Compares as the hash will, and without regard to case. The list loads on first use. */
export async function isCommonPassword(password: string, userId: string): Promise<boolean> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  const text = password.normalize('NFKC').toLowerCase().trim();
  const unit = text.slice(0, (text + text).indexOf(text, 1));
  return [text, unit, [...text].reverse().join('')].some(
    (guess) =>
      guess.length <= 4 ||
      guess === userId ||
      RUNS.some((run) => run.includes(guess)) ||
      dictionary['passwords-common'].includes(guess),
  );
}
