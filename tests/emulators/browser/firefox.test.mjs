import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { FIFTH, FOURTH, address, answers, click, figure, idle, isInView, place, play, press, reload, sample, send, watchTimers, words } from "./helpers.mjs";

test("Firefox plays, saves and judges", async (t) => {
  // This channel drives a Firefox as it is shipped, through WebDriver BiDi.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath: process.env.GRIDFALL_FIREFOX });
  t.after(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 844, height: 390 } });
  /** @type {Error[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error()));
  await context.addInitScript(watchTimers);

  const page = await play(context);
  assert.equal(await page.evaluate(() => location.href), address);
  assert.ok(await isInView(page, "canvas"));
  await page.mouse.click(...(await place(page, FOURTH)));
  await page.mouse.click(...(await place(page, FIFTH)));
  await idle(page);
  const score = await figure(page, "Score");
  assert.ok(score > 0);
  await reload(page);
  await press(page, "Enter");
  assert.equal(await figure(page, "Score"), score);

  await click(page, "Diamond sample");
  assert.equal(await answers(page), sample("diamond.ans"));
  assert.match(await words(page), /^Received$/m);
  assert.ok(await isInView(page, "canvas"));
  await page.locator("#cases").fill("typed");
  await click(page, "Clear");
  await press(page, "Control+z");
  assert.equal(await page.locator("#cases").inputValue(), "typed");
  assert.equal(await send(page, "1 3\nXXX\n1 1 E\n1 1\n?"), "EEE\n");
  assert.match(await page.locator("#report").innerText(), /Case 2, line 5, column 1: error/);
  assert.deepEqual(faults, []);
});
