/** A line on standard error, after the minutes and seconds since the start. */
export function progress(text: string): void {
  console.error(`${new Date(performance.now()).toISOString().slice(11, 19)}  ${text}`);
}
