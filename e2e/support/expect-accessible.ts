import fs from 'node:fs';
import { expect, type Page } from '@playwright/test';
import type { RunOnly } from 'axe-core';

const AXE = fs.readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

/** The themes differ in colour alone, so only those rules are run in both. */
const RULES = {
  dark: { type: 'rule', values: ['color-contrast', 'link-in-text-block'] },
  light: { type: 'tag', values: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] },
} satisfies Record<string, RunOnly>;

/** Runs in the page. */
async function findViolations(runOnly: RunOnly) {
  const { axe } = window as unknown as { axe: typeof import('axe-core') };
  // Describing each element that passes takes longer than checking it.
  const { violations } = await axe.run({ runOnly, resultTypes: ['violations'] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
  );
}

/** Checks the page as it is now against WCAG 2.2 AA, in both themes. Once for each screen is enough. */
export async function expectAccessible(page: Page) {
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(AXE);
  for (const colorScheme of ['dark', 'light'] as const) {
    // Colours half-way through a fade would be measured as they are, and a toast fades at any moment.
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme);
    // Fades that were already under way run on.
    await page.waitForFunction(() =>
      document
        .getAnimations()
        .every(
          (each) =>
            each.playState !== 'running' || each.effect?.getTiming().iterations === Infinity,
        ),
    );
    const found = await page.evaluate(findViolations, RULES[colorScheme]);
    expect(found, `in the ${colorScheme} theme`).toEqual([]);
  }
}
