import { throttle } from 'es-toolkit';
import type { Progress } from '@/lib/installation/backup/format';

/** Other people's text could hold escape sequences, which a terminal would obey. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replaceAll(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

export function say(text = ''): void {
  console.log(printable(text));
}

export function count(amount: number, thing: string): string {
  return `${amount.toLocaleString('en')} ${thing}${amount === 1 ? '' : 's'}`;
}

/** On a terminal one line that changes, and in a log a line every few seconds. */
export function showProgress(activity: string): Progress {
  const { stderr } = process;
  const print: Progress = (done, total) => {
    const line = `${activity}: ${Math.floor((100 * done) / total)}% of ${count(total, 'row')}`;
    stderr.write(stderr.isTTY ? `${line}\r` : `${line}\n`);
  };
  const printSometimes = throttle(print, stderr.isTTY ? 100 : 5000, { edges: ['leading'] });
  return (done, total) => {
    if (done < total) return printSometimes(done, total);
    if (stderr.isTTY) stderr.clearLine(0);
  };
}
