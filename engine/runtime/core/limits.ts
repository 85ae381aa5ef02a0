export const MAX_ITEMS = 100_000;
/** How many items one move starts, looks at or dismisses. */
export const PAGE_SIZE = 100;

/** Sizes are characters of JSON. */
export const MAX_VARIABLE_SIZE = 16_000_000;
export const LARGE_VARIABLE_SIZE = 4_000;

/** Message names, correlation keys, job types and the like, which go into indexes. */
export const MAX_NAME_LENGTH = 255;

/** How often the same element of the same scope may be entered with no wait between. */
export const MAX_PASSES = 5_000;
/** After this many passes it looks like a runaway loop, and gets this much more time. */
export const SUSPECT_PASSES = 100;
export const MAX_SUSPECT_MS = 1_500;
