import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
/** The themes differ in colour alone, so these are the rules that must be run in both. */
const OF_COLOUR = ['color-contrast', 'link-in-text-block'];

/** Checks the page as it is now against WCAG 2.2 AA, in both themes. */
export async function expectAccessible(page: Page) {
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
    // Legacy mode saves opening a second page for each check. It differs only for frames of other origins.
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const rules = colorScheme === 'dark' ? axe.withRules(OF_COLOUR) : axe.withTags(WCAG_22_AA);
    const { violations } = await rules.analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
    expect(found, `in the ${colorScheme} theme`).toEqual([]);
  }
}
