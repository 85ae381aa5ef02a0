/** SQL for "starts with", as a range that an index serves. No key holds a character above `~`. */
export const startsWith = (column: string, prefix: string): string =>
  `${column} >= ${prefix} COLLATE "C" AND ${column} < ${prefix} || '~' COLLATE "C"`;
