import { spawnSync } from 'node:child_process';
import { runTool } from '../launcher/run-tool.js';
import { findChromium } from './find-chromium.js';

/**
 * Uses a Chromium on the PATH, else Playwright's own, else Debian's package.
 * @param {string} root
 * @returns {Promise<void>}
 */
export async function setUpBrowser(root) {
  if (findChromium()) return;
  const own = ['install', '--only-shell', 'chromium'];
  if (spawnSync('node_modules/.bin/playwright', own, { cwd: root, stdio: 'inherit' }).status === 0)
    return;
  if (process.getuid?.() !== 0) {
    console.error(
      'The browser tests need Chromium. Install it (sudo apt-get install chromium), then try again.',
    );
    process.exit(1);
  }
  await runTool(root, 'scripts/checks/apt-install.sh', 'chromium');
}
