import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DESKTOP, LEVELS, MOVE, address, click, figure, game, hear, idle } from "./helpers.mjs";
import { newBrowser, open, play, press, reload, stored, until, words } from "./helpers.mjs";

describe("links", { concurrency: 3 }, () => {
  test("replace a game only after a yes to a question that could be read", async (t) => {
    const browser = await newBrowser(t);
    const first = await play(browser);
    await press(first, ...MOVE);
    const [score, saved] = [await figure(first, "Score"), await stored(first)];

    const linked = await browser.newPage();
    // The clock stands still, so the yes is too soon however slow the machine is.
    await linked.clock.install({ time: 0 });
    await linked.clock.pauseAt(1000);
    await linked.goto(`${address}?mode=levels&seed=7`);
    await until("the page had started", () => linked.locator("canvas").getAttribute("width"));
    await linked.clock.runFor(100);
    await hear(linked, /^Give up this game\?$[^]*^Chosen: No, keep it$/m);
    for (const key of ["ArrowDown", "Enter"]) await linked.keyboard.press(key);
    await linked.clock.runFor(200);
    assert.match(await words(linked), /^Chosen: Yes, give it up$/m);
    assert.equal(await stored(linked), saved);
    await linked.keyboard.press("Escape");
    await linked.clock.runFor(200);
    assert.equal(await figure(linked, "Score"), score);
  });

  test("deal their game after a yes, and take no key that was already down for one", async (t) => {
    const browser = await newBrowser(t);
    await press(await play(browser), ...MOVE);
    const page = await open(browser, "?mode=levels&seed=7");
    await press(page, "ArrowDown");
    await page.locator("canvas").dispatchEvent("keydown", { key: "Enter", code: "Enter", repeat: true });
    await page.locator("canvas").dispatchEvent("keyup", { key: "Enter", code: "Enter" });
    await idle(page);
    assert.match(await words(page), /^Give up this game/);
    await press(page, "Enter");
    assert.equal(await game(page), await game(await play(await newBrowser(t), "?mode=levels&seed=7")));
  });

  test("leave the address once they are followed", async (t) => {
    const page = await open(await newBrowser(t), `${LEVELS}&from=mail#top`);
    assert.equal(page.url(), `${address}?from=mail#top`);
    await press(page, ...MOVE);
    await reload(page);
    assert.match(await words(page), /^In play, seed 42$/m);
  });

  test("can be copied, and give the same game", async (t) => {
    const page = await open(await newBrowser(t, { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] }));
    const copy = async () => {
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await click(page, "Copy a link to this game");
      const read = () => page.evaluate(() => navigator.clipboard.readText());
      await until("it had copied", async () => (await page.locator("#shared").innerText()) === `Copied: ${await read()}`);
      return (await read()).replace(address, "");
    };
    await press(page, "ArrowDown", "Enter", "Escape");
    const link = await copy();
    assert.match(link, /^\?mode=levels&seed=\d+$/);
    assert.equal(await game(await play(await newBrowser(t), link)), await game(page));

    await click(page, "Menu");
    await press(page, "ArrowUp");
    assert.equal(await copy(), "?mode=classic", "it is the chosen game, which has no seed yet");
    await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
    await click(page, "Copy a link to this game");
    assert.equal(await page.locator("#shared").innerText(), `Copy this link: ${address}?mode=classic`);
  });

  test("show a newcomer the help, and a player who has scored the game", async (t) => {
    const page = await open(await newBrowser(t), LEVELS);
    assert.match(await words(page), /^Levels\n[^]*^A: play$/m);
    await press(page, "Enter", ...MOVE);
    assert.equal(await figure(await open(page.context(), LEVELS), "Score"), await figure(page, "Score"));
  });

  test("take an empty part as none", async (t) => {
    for (const [query, expected] of /** @type {const} */ ([["?seed=&mode=", /^Chosen: Classic/m], ["?mode=Levels&seed=", /^Levels\n/], ["?mode=&seed=5", /^Classic\n/]])) {
      const page = await open(await newBrowser(t), query);
      assert.match(await words(page), expected);
      assert.equal(await page.locator("#notice").innerText(), "");
      assert.equal(page.url(), address);
    }
  });

  test("are followed by a tab that was opened in the background", async (t) => {
    const browser = await newBrowser(t);
    const hidden = await browser.newPage();
    await hidden.addInitScript(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
    await hidden.goto(address + LEVELS);
    await open(browser, "?mode=classic");
    await hidden.evaluate(() => {
      Reflect.deleteProperty(document, "hidden");
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await idle(hidden);
    await press(hidden, "Escape");
    assert.equal(await game(hidden), await game(await play(await newBrowser(t))));
  });

  test("have their faults named", async (t) => {
    const browser = await newBrowser(t);
    for (const [query, fault] of /** @type {const} */ ([["?mode=chess", /mode/], ["?mode=received", /mode/], ["?seed=4294967296", /seed/], ["?seed=-1", /seed/]])) {
      const page = await open(browser, query);
      assert.match(await page.locator("#notice").innerText(), fault);
      assert.equal(await stored(page), null);
    }
  });
});
