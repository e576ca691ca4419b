import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PHONE, address, digest, newBrowser, open, photograph, place, press, rest, sample, stored } from "./helpers.mjs";

const LEVELS = "?mode=levels&seed=42";
/** In that game, the fourth and fifth gems of the top row can be swapped. */
const MOVE = ["ArrowRight", "ArrowRight", "ArrowRight", "Space", "ArrowRight"];
const [FOURTH, FIFTH] = [[108, 42], [132, 42]];
/** Places in a sheet of tests/pictures. */
const [TITLE, LEVELS_HELP] = [1, 6];

/** All but the line of keys and messages at the bottom. */
const game = (page) => digest(page, { rows: 224 });
const figures = (page) => digest(page, { rows: 26 });
const answers = (page) => page.getByLabel("Answers").inputValue();

async function send(page, text) {
  await page.getByLabel("Cases", { exact: true }).fill(text);
  await press(page, "Control+Enter");
  return answers(page);
}

describe("the web page", { concurrency: 3 }, () => {
  test("draws the pages of tests/pictures, on each display that has nine keys there", async (t) => {
    const page = await open(await newBrowser(t));
    for (const display of ["128x64 mono", "128x128", "128x160", "160x120", "320x240", "320x480", "240x240"]) {
      const [size] = display.split(" ");
      await page.getByLabel("Display").selectOption(display);
      await page.locator("canvas").focus();
      await press(page, "ArrowDown");
      assert.equal(await digest(page), await digest(page, { picture: { size, index: TITLE } }), size);
      await press(page, "ArrowLeft");
      assert.equal(await digest(page), await digest(page, { picture: { size, index: LEVELS_HELP } }), size);
    }
  });

  test("plays one move alike by key, mouse and finger, and has it after a reload", async (t) => {
    const byKey = await open(await newBrowser(t), LEVELS);
    const dealt = await figures(byKey);
    await press(byKey, ...MOVE);
    const moved = await game(byKey);
    assert.notEqual(await figures(byKey), dealt);
    await photograph(byKey, "web-desktop");

    const byMouse = await open(await newBrowser(t), LEVELS);
    await byMouse.mouse.move(...(await place(byMouse, ...FOURTH)));
    await byMouse.mouse.down();
    await byMouse.mouse.move(...(await place(byMouse, ...FIFTH)));
    await byMouse.mouse.up();
    await rest(byMouse);
    assert.equal(await game(byMouse), moved);

    const phone = await newBrowser(t, PHONE);
    const byFinger = await open(phone, LEVELS);
    await byFinger.touchscreen.tap(...(await place(byFinger, ...FOURTH)));
    await byFinger.getByRole("button", { name: "Right" }).tap();
    await rest(byFinger);
    assert.equal(await game(byFinger), moved);
    assert.equal(await byFinger.evaluate(() => document.documentElement.scrollWidth), 360);
    await photograph(byFinger, "web-phone");

    const scored = await figures(byFinger);
    await byFinger.reload();
    await rest(byFinger);
    assert.equal(await figures(byFinger), scored);
    await byFinger.close();
    assert.equal(await figures(await open(phone, "?mode=Levels")), scored);
  });

  test("answers both samples, a bad case, a file and the largest grid", async (t) => {
    const page = await open(await newBrowser(t));
    let shown = await digest(page);
    for (const [button, name] of [["DomiNo sample", "domino"], ["Diamond sample", "diamond"]]) {
      await page.getByRole("button", { name: button }).click();
      await rest(page);
      assert.equal(await answers(page), sample(`${name}.ans`));
      assert.notEqual(await digest(page), shown, "the last case goes on screen");
      shown = await digest(page);
    }
    await page.getByLabel("Cases", { exact: true }).focus();
    await press(page, "ArrowRight", "Space", "x");
    assert.equal(await digest(page), shown, "typing is not playing");

    assert.match(await send(page, "1 3\nX<X\n1 1 E"), /^error: line 2, column 2 .*</);
    assert.match(await send(page, "2 3\nXXX\n"), /^error: .*end/);
    assert.equal(await send(page, "1 3\nXXX\n1 1 E"), "EEE\n");

    const upload = async (buffer) => {
      const before = await answers(page);
      await page.locator("#file").setInputFiles({ name: "in.txt", mimeType: "text/plain", buffer });
      await page.waitForFunction((old) => document.querySelector("#answers").value !== old, before);
      return answers(page);
    };
    assert.equal(await upload(Buffer.from("\ufeff1 2\r\nXX\r\n1 2 W\r\n", "utf16le")), "WW\n");
    assert.match(await upload(Buffer.alloc(5 << 20)), /^error: .*4 MB/);
    const full = await upload(Buffer.from(`500 500\n${`${"X".repeat(500)}\n`.repeat(500)}250 250 E\n`));
    assert.match(full, /^([A-Z]{500}\n){500}$/);
  });

  test("lets neither a link nor a second tab replace a game", async (t) => {
    const browser = await newBrowser(t);
    const first = await open(browser, LEVELS);
    const second = await open(browser, LEVELS);
    await press(first, ...MOVE);
    const [scored, saved] = [await figures(first), await stored(first)];

    const linked = await open(browser, "?mode=levels&seed=7");
    // The Enter that opened the link is still down, and repeats.
    await linked.locator("canvas").dispatchEvent("keydown", { key: "Enter", repeat: true });
    await linked.waitForTimeout(100);
    await linked.locator("canvas").dispatchEvent("keyup", { key: "Enter" });
    await rest(linked);
    assert.equal(await stored(linked), saved);
    await press(linked, "Escape");
    assert.equal(await figures(linked), scored);

    // The second tab was opened before the move. It saves a game of Classic.
    await press(second, "ArrowUp", "Space");
    assert.notEqual(await stored(second), saved);
    assert.equal(await figures(await open(browser, "?mode=levels")), scored);

    const willing = await open(browser, "?mode=levels&seed=7");
    await press(willing, "Space");
    assert.equal(await game(willing), await game(await open(await newBrowser(t), "?mode=levels&seed=7")));
  });

  test("follows the link of a tab that was opened in the background", async (t) => {
    const browser = await newBrowser(t);
    const hidden = await browser.newPage();
    await hidden.addInitScript(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
    await hidden.goto(address + LEVELS);
    await open(browser, "?mode=classic");
    await hidden.evaluate(() => {
      delete document.hidden;
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await rest(hidden);
    assert.equal(await game(hidden), await game(await open(await newBrowser(t), LEVELS)));
  });

  test("names the fault in a bad link", async (t) => {
    const browser = await newBrowser(t);
    for (const [query, fault] of [["?mode=chess", /mode/], ["?seed=4294967296", /seed/], ["?seed=", /seed/]]) {
      const page = await open(browser, query);
      assert.match(await page.getByRole("status").textContent(), fault);
      assert.equal(await stored(page), null);
    }
  });

  test("plays with storage refused, and says so", async (t) => {
    const browser = await newBrowser(t);
    await browser.addInitScript(() => {
      Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("no", "SecurityError"); } });
    });
    const page = await open(browser, LEVELS);
    const dealt = await figures(page);
    await press(page, ...MOVE);
    assert.notEqual(await figures(page), dealt);
    assert.match(await page.getByRole("status").textContent(), /not being saved/);
  });

  test("has keys that neither scroll nor stick, and stops while it is hidden", async (t) => {
    const page = await open(await newBrowser(t, { viewport: { width: 800, height: 400 } }), LEVELS);
    await press(page, "ArrowDown", "Space", "Space");
    assert.equal(await page.evaluate(() => scrollY), 0);

    // A key that stuck would repeat, and the page would never rest.
    await page.keyboard.down("ArrowDown");
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await rest(page);
    await page.keyboard.down("ArrowUp");
    await press(page, "Meta");

    await page.keyboard.down("ArrowRight");
    const timers = await page.evaluate(() => {
      const before = window.timers.size;
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return [before, window.timers.size];
    });
    assert.deepEqual(timers, [1, 0]);
  });
});
