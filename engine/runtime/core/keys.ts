/** The key of the activation that a wait, or another activation, is directly inside. */
export const ownerKey = (key: string): string =>
  key.slice(0, key.lastIndexOf('.', key.length - 2) + 1);

export const itemPrefix = (loopKey: string): string => `${loopKey}i`;
export const itemKey = (loopKey: string, index: number): string =>
  `${itemPrefix(loopKey)}${index}.`;

/** The items that a key lies in, outermost first: the parts that a command for it will need. */
export const itemKeysIn = (key: string): string[] =>
  [...key.matchAll(/i\d+\./g)].map((match) => key.slice(0, match.index + match[0].length));

/** Whether a part is a large variable. */
export const isVariableKey = (key: string): boolean => /v\d+$/.test(key);
