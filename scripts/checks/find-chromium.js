import fs from 'node:fs';
import path from 'node:path';

/** @returns {string | undefined} A Chromium on the PATH. Without one, Playwright uses its own. */
export function findChromium() {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => ['chromium', 'google-chrome'].map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
}
