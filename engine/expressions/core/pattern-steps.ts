const RANGE_BEYOND_ASCII = /-(?:[^\0-\x7f]|\\[xu])/g;
const STEPS_OF_RANGE = 60_000;
const STEPS_OF_CATEGORY = 5_000;

/**
 * What compiling a pattern takes that its size doesn't show. To ignore case, the compiler goes
 * through each character of a range or a category.
 */
export function foldingSteps(pattern: string, flags = ''): number {
  if (!flags.includes('i') && !/\(\?\w*i/.test(pattern)) return 0;
  const count = (piece: RegExp): number => pattern.match(piece)?.length ?? 0;
  return STEPS_OF_RANGE * count(RANGE_BEYOND_ASCII) + STEPS_OF_CATEGORY * count(/\\p/gi);
}
