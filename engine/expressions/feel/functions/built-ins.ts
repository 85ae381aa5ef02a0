import { CONTEXTS } from './contexts';
import { DATES } from './dates';
import { define } from './define';
import { HOST } from './host';
import { LISTS } from './lists';
import { NUMBERS } from './numbers';
import { PATTERNS } from './patterns';
import { RANGES } from './ranges';
import { TEXTS } from './texts';

/** DMN 1.5's functions, and Zeebe's. */
export const BUILT_INS = define({
  ...CONTEXTS,
  ...DATES,
  ...HOST,
  ...LISTS,
  ...NUMBERS,
  ...PATTERNS,
  ...RANGES,
  ...TEXTS,
});
