import { findChromium } from '../../scripts/checks/find-chromium.js';

// Chromium draws its address bar's pop-ups as web pages, at a second of processor time for each context.
const ADDRESS_BAR = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'];
// Only the last `--disable-features` counts, so this repeats those of Playwright's that matter here.
const FROM_PLAYWRIGHT = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
];

// A test's pages live for seconds, too short for compiled code or a small heap to pay.
const SHORT_LIVED =
  '--max-optimized-bytecode-size=0 --no-maglev --no-sparkplug --min-semi-space-size=32';

export const chromiumOptions = {
  executablePath: findChromium(),
  args: [
    '--disable-gpu',
    '--disable-quic',
    `--js-flags=${SHORT_LIVED}`,
    `--disable-features=${[...ADDRESS_BAR, ...FROM_PLAYWRIGHT]}`,
  ],
};
