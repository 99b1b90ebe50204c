import axe from 'axe-core';
import { expect, test } from './fixtures';

const SIZES = { phone: { width: 375, height: 760 }, desktop: { width: 1280, height: 800 } };

/** Runs in the page, once its fonts are there, it is painted, and no colour is halfway to another. */
async function violationsHere() {
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
  for (const animation of document.getAnimations())
    if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
  return (await globalThis.axe.run({ resultTypes: ['violations'] })).violations;
}

/** At both widths and in both schemes: runs axe, saves a screenshot, and checks that the page fits. */
export async function inspect(page, name) {
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  const fullPage = (await page.getByRole('dialog').count()) === 0;
  // Loading axe takes longer than running it, so a page is given it once.
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
  await page.mouse.move(0, 0);
  for (const [size, viewport] of Object.entries(SIZES)) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ['dark', 'light']) {
      // A tab behind another is not painted.
      await page.bringToFront();
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
      const view = `${name}-${size}-${colorScheme}`;
      const violations = await page.evaluate(violationsHere);
      // They are for people to look at, and CI keeps none.
      if (!process.env.CI) await page.screenshot({ path: test.info().outputPath(`${view}.png`), fullPage });
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, any }) => `${id}: ${any[0]?.message} ${html}`),
      );
      expect.soft(faults, view).toEqual([]);
    }
    const overflow = await page.locator('html').evaluate((root) => root.scrollWidth - root.clientWidth);
    expect.soft(overflow, `${name} on a ${size}`).toBe(0);
  }
}
