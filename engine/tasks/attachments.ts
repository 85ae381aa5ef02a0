export const MAX_FILE_MB = 10;
export const MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024;

export const tooLargeMessage = (name: string): string =>
  `"${name}" is over ${MAX_FILE_MB} MB. Attach a smaller file.`;
