import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DESKTOP, address, boxOf, button, digest, idle, isInView, newBrowser, open, phone, photograph, play } from "./helpers.mjs";

/** @import { Page } from "playwright-core" */

const PHONES = [[320, 568], [320, 480], [360, 740], [390, 844], [430, 932]];
const KEYS = ["#arrows", "#buttons"];

/** @type {(page: Page, what: string) => Promise<void>} */
async function assertFits(page, what) {
  const { width, height } = page.viewportSize() ?? assert.fail();
  assert.ok(await isInView(page, "canvas"), `${what}: the screen is cut off`);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${what}: it scrolls sideways`);
  const screen = await boxOf(page, "canvas");
  if (Math.min(width, height) <= 600) {
    const share = Math.max(screen.width, screen.height) / Math.min(width, height);
    assert.ok(share >= 0.8, `${what}: the screen takes ${share} of the shorter side`);
  }
  for (const selector of KEYS) {
    const keys = await boxOf(page, selector);
    const isBeside = keys.x >= screen.x + screen.width || keys.x + keys.width <= screen.x;
    assert.ok(isBeside || keys.y >= screen.y + screen.height, `${what}: ${selector} covers the screen`);
    assert.ok(keys.x >= 0 && keys.x + keys.width <= width, `${what}: ${selector} is cut off`);
  }
}

/** @type {(page: Page, width: number, height: number) => Promise<void>} */
async function resize(page, width, height) {
  await page.setViewportSize({ width, height });
  await page.waitForFunction((size) => `${innerWidth}x${innerHeight}` === size, `${width}x${height}`);
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

describe("the page's layout", { concurrency: 2 }, () => {
  for (const ratio of [1, 2, 3]) {
    test(`fits phones either way round at ${ratio} device pixels to one`, async (t) => {
      const page = await play(await newBrowser(t, phone(844, 390, ratio)));
      await assertFits(page, "on opening");
      for (const [short, long] of PHONES) {
        for (const [width, height] of [[short, long], [long, short]]) {
          await resize(page, width, height);
          await assertFits(page, `${width}x${height}`);
          if (long < 568) continue;
          for (const keys of KEYS) assert.ok(await isInView(page, keys), `${width}x${height}: ${keys}`);
          if (short === 320 || short === 390) await photograph(page, `web-${width}x${height}@${ratio}`);
        }
      }
    });
  }

  test("fits windows of other shapes, and every display", async (t) => {
    const page = await play(await newBrowser(t));
    await photograph(page, "web-desktop");
    for (const width of [320, 534, 601, 760, 881, 1240]) {
      for (const height of [320, 600, 601, 1000]) {
        await resize(page, width, height);
        await assertFits(page, `${width}x${height}`);
      }
    }
    await resize(page, 568, 320);
    for (const display of ["128x64 mono", "128x160", "320x480", "480x320"]) {
      await page.getByLabel("Display").selectOption(display);
      await page.evaluate(() => scrollTo(0, 0));
      await assertFits(page, display);
    }
  });

  test("has crisp pixels, all of one size where that leaves the screen large enough", async (t) => {
    for (const [options, scale] of /** @type {const} */ ([[DESKTOP, 2], [phone(390, 844, 2), 3], [phone(844, 390, 3), 4]])) {
      const page = await open(await newBrowser(t, options));
      const [ratio, rendering] = await page.locator("canvas").evaluate((canvas) => [devicePixelRatio, getComputedStyle(canvas).imageRendering]);
      assert.equal((await boxOf(page, "canvas")).width * Number(ratio), 240 * scale);
      assert.equal(rendering, "pixelated");
    }
  });

  test("brings the screen, the label and the way back into view when a case goes on it", async (t) => {
    for (const [width, height] of [[320, 568], [568, 320]]) {
      const page = await open(await newBrowser(t, phone(width, height, 2)));
      for (const name of ["DomiNo sample", "Diamond sample"]) {
        const before = await digest(page);
        await button(page, name).scrollIntoViewIfNeeded();
        assert.ok(!(await isInView(page, "canvas")));
        await button(page, name).tap();
        await idle(page);
        assert.notEqual(await digest(page), before);
        await assertFits(page, name);
        for (const part of ["#received", ...KEYS]) assert.ok(await isInView(page, part), part);
      }
      await photograph(page, `web-received-${width}x${height}`);
    }
  });

  test("brings the answers into view when cases are sent", async (t) => {
    const page = await open(await newBrowser(t, phone(320, 568, 2)));
    await page.locator("#cases").fill("1 3\nXXX\n1 1 E");
    await button(page, "Send").tap();
    await idle(page);
    const { y, height } = await boxOf(page, "#answers");
    assert.ok(y > 0 && y + height < 569, `the answers are at ${y}`);
    await photograph(page, "web-answers");
  });

  test("says that it needs scripts when they are off", async (t) => {
    const page = await (await newBrowser(t, { javaScriptEnabled: false })).newPage();
    await page.goto(address);
    assert.ok(await page.locator("noscript .alert").isVisible());
    assert.ok(!(await page.locator("canvas").isVisible()));
  });
});
