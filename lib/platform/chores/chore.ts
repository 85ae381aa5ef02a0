/** Work that every node repeats in the background. It must be safe to run on several at once. */
export interface Chore {
  name: string;
  /** The pause between the end of one run and the start of the next. */
  everyMs: number;
  run(): Promise<void>;
}
