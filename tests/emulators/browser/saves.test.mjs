import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { crc32 } from "node:zlib";
import { LEVELS, MOVE, address, button, figure, hear, hurry, idle } from "./helpers.mjs";
import { newBrowser, open, play, press, reload, sample, stored, until, words } from "./helpers.mjs";

/** @import { BrowserContext, Page } from "playwright-core" */

/** @type {(browser: BrowserContext, key: string, value: string) => Promise<Page>} */
async function openWith(browser, key, value) {
  const page = await open(browser);
  await page.evaluate(([key, value]) => localStorage.setItem(key, value), [key, value]);
  await reload(page);
  return page;
}

/** Makes the storage's methods throw while their names are in `window.refused`. */
function refuseStorage(/** @type {string[]} */ refused) {
  Object.assign(window, { refused });
  for (const name of ["getItem", "setItem"]) {
    const method = Storage.prototype[name];
    Storage.prototype[name] = function (/** @type {string[]} */ ...values) {
      if (refused.includes(name)) throw new DOMException("no", "SecurityError");
      return method.apply(this, values);
    };
  }
}

/** @param {Page} page */
async function allowStorage(page) {
  await page.evaluate(() => Reflect.get(window, "refused").splice(0));
  // No key comes, so only the clock can make it try again.
  await idle(page);
  assert.equal(await page.locator("#saving").innerText(), "");
}

/** @type {(page: Page, keys: string[]) => Promise<void>} A page that retries is never idle. */
async function moveUnsaved(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
  await hurry(page, 10_000);
  assert.match(await words(page), /^Score [1-9][^]*^Not saving$/m);
  assert.match(await page.locator("#saving").innerText(), /not being saved/);
}

/** @param {Page} page Makes the move that a hint shows, from a cursor in the first cell. */
async function playHint(page) {
  await press(page, "x");
  const hint = /^Hint: row (\d), column (\d) and row (\d), column (\d)$/m.exec(await words(page)) ?? assert.fail();
  const [row, column, toRow, toColumn] = hint.slice(1).map(Number);
  const cursor = /gem, row (\d), column (\d)/.exec(await words(page)) ?? assert.fail();
  /** @type {(key: string, count: number) => string[]} */
  const steps = (key, count) => Array((count + 8) % 8).fill(key);
  const across = toColumn > column ? "ArrowRight" : "ArrowLeft";
  const down = toRow > row ? "ArrowDown" : "ArrowUp";
  await press(page, ...steps("ArrowDown", row - Number(cursor[1])), ...steps("ArrowRight", column - Number(cursor[2])));
  await press(page, "Space", toRow === row ? across : down);
}

describe("saves", { concurrency: 3 }, () => {
  test("are the save's own bytes, and survive a reload", async (t) => {
    const page = await play(await newBrowser(t));
    await press(page, ...MOVE);
    const score = await figure(page, "Score");
    assert.match((await stored(page)) ?? "", /^GF[^]{6,498}$/);
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), ["gridfall.save"]);
    await reload(page);
    await press(page, "Enter");
    assert.equal(await figure(page, "Score"), score);
  });

  test("of release 32ea87a open whole, and their key is left as it is", async (t) => {
    const ring = sample("saves/32ea87a-web.bin", "latin1");
    const games = sample("saves/contents.txt").split("\n").filter((line) => line.startsWith("32ea87a-web.bin"));
    assert.equal(games.length, 3);
    const browser = await newBrowser(t);
    await (await openWith(browser, "gridfall.flash", ring)).close();
    // The first game is read from the old key. Turning to another writes the new one.
    for (const line of games) {
      const [, mode, seed, score, best, level, movesLeft, , cells] = line.split(" ");
      const page = await play(browser, `?mode=${mode}&seed=${seed}`);
      const said = await words(page);
      assert.match(said, new RegExp(`^${mode}\nScore ${score}\nBest ${best}$`, "m"));
      if (level !== "0") assert.equal(await figure(page, "Level"), Number(level));
      if (movesLeft !== "-") assert.match(said, new RegExp(`^${movesLeft} moves left$`, "m"));

      const walk = await page.evaluate((side) => {
        return Array.from({ length: side * side }, (_, step) => {
          const key = (step + 1) % side === 0 ? "ArrowDown" : "ArrowRight";
          for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { key, code: key }));
          return [...document.querySelectorAll("#lines p")].map((line) => line.textContent).join("\n");
        });
      }, Math.sqrt(cells.length));
      const found = Array(cells.length);
      for (const said of walk) {
        const [, piece, row, column] = /^(.+), row (\d), column (\d)$/m.exec(said) ?? assert.fail(said);
        const letter = { domino: "X", empty: "." }[piece] ?? piece[0].toUpperCase();
        found[(Number(row) - 1) * Math.sqrt(cells.length) + Number(column) - 1] = letter;
      }
      assert.equal(found.join(""), cells);
      assert.equal(await stored(page, "gridfall.flash"), ring);
      await page.close();
    }
    const page = await play(browser, "?mode=classic");
    await playHint(page);
    const score = await figure(page, "Score");
    assert.ok(score > 480);
    assert.equal(await figure(await play(browser, "?mode=classic"), "Score"), score);
  });

  test("that are damaged are replaced only when the player says so", async (t) => {
    const page = await openWith(await newBrowser(t), "gridfall.save", "GF\x02\x02 is not whole");
    await press(page, "ArrowDown", "4", "2", "Enter", "Enter", "Enter");
    await moveUnsaved(page, MOVE);
    assert.match(await page.locator("#saving").innerText(), /damaged/);
    assert.equal(await stored(page), "GF\x02\x02 is not whole");
    const score = await figure(page, "Score");
    await button(page, "Replace the damaged save").click();
    assert.equal(await page.locator("#alerts").innerText(), "");
    assert.equal(await figure(await play(page.context()), "Score"), score);
  });

  test("from a newer release are replaced only after a yes", async (t) => {
    const bytes = Buffer.from("GF\x63\x02future....", "latin1");
    bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
    const newer = bytes.toString("latin1");
    const page = await openWith(await newBrowser(t), "gridfall.save", newer);
    assert.match(await words(page), /^Replace the save\?$[^]*^Chosen: No/m);
    assert.ok(!(await button(page, "Replace the damaged save").isVisible()));
    await press(page, "Enter", "Enter", "Enter");
    assert.match(await words(page), /^Score 0$[^]*^Not saving$/m);
    assert.equal(await stored(page), newer);

    await reload(page);
    await press(page, "ArrowDown", "Enter");
    assert.doesNotMatch(await words(page), /Not saving/);
    assert.match((await stored(page)) ?? "", /^GF\x02/);
  });

  test("are shared by two tabs, which lose no best score and stay in their games", async (t) => {
    const browser = await newBrowser(t);
    const [first, second] = [await play(browser), await play(browser, "?mode=classic&seed=1")];
    await playHint(second);
    const classic = await figure(second, "Score");
    await press(first, ...MOVE);
    const levels = await figure(first, "Score");
    assert.ok(classic > 0 && levels > 0);
    assert.equal(await figure(second, "Score"), classic);

    // A tab at the title hears of a score with no input of its own.
    const third = await open(browser);
    assert.match(await words(third), new RegExp(`^Classic best ${classic}\nLevels best ${levels}$`, "m"));
    await playHint(second);
    await hear(third, new RegExp(`^Classic best ${await figure(second, "Score")}$`, "m"));

    // One that has missed the event still merges before it acts.
    const deaf = await browser.newPage();
    await deaf.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
    await deaf.goto(`${address}?mode=dominoes`);
    await idle(deaf);
    await press(deaf, "Escape");
    await playHint(first);
    await until("both had one save", async () => (await stored(deaf)) === (await stored(first)));
    await press(deaf, "x");
    assert.equal(await figure(await play(browser), "Best"), await figure(first, "Score"));
  });

  test("give a tab that was left open the game that another has played on", async (t) => {
    const browser = await newBrowser(t);
    const first = await browser.newPage();
    await first.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
    await first.goto(address + LEVELS);
    await idle(first);
    await press(first, "Escape");
    const second = await play(browser);
    await press(second, ...MOVE);
    const save = await stored(second);
    await until("both had one save", async () => (await stored(first)) === save);
    await first.keyboard.press("x");
    await hear(first, new RegExp(`^Played elsewhere$[^]*^Score ${await figure(second, "Score")}$`, "m"));
    await idle(first);
    assert.equal(await stored(first), save);
  });

  test("that failed are stored once storage works, with what another tab has scored", async (t) => {
    const browser = await newBrowser(t);
    const page = await play(browser);
    await page.evaluate(refuseStorage, ["setItem"]);
    await moveUnsaved(page, MOVE);
    const score = await figure(page, "Score");
    const other = await play(browser, "?mode=classic&seed=1");
    await playHint(other);
    await allowStorage(page);
    assert.doesNotMatch(await words(page), /Not saving/);
    assert.equal(await figure(await play(browser), "Score"), score);
    assert.equal(await figure(await play(browser, "?mode=classic"), "Score"), await figure(other, "Score"));
  });

  test("that could not be read at the start are not replaced by the game that was dealt meanwhile", async (t) => {
    const browser = await newBrowser(t);
    const earlier = await play(browser);
    await press(earlier, ...MOVE);
    const [score, save] = [await figure(earlier, "Score"), await stored(earlier)];
    const page = await browser.newPage();
    await page.addInitScript(refuseStorage, ["getItem"]);
    await page.goto(`${address}?mode=levels`);
    await hear(page, /^Levels$/m);
    await page.keyboard.press("Escape");
    await allowStorage(page);
    assert.equal(await figure(page, "Score"), score);
    assert.equal(await stored(page), save);
  });

  test("that could not be read at the start lose no game when storage comes back", async (t) => {
    const browser = await newBrowser(t);
    const earlier = await play(browser, "?mode=classic&seed=1");
    await playHint(earlier);
    const classic = await figure(earlier, "Score");
    await earlier.close();
    const page = await browser.newPage();
    await page.addInitScript(refuseStorage, ["getItem", "setItem"]);
    await page.goto(address + LEVELS);
    await hear(page, /^Levels$/m);
    await moveUnsaved(page, ["Escape", ...MOVE]);
    await allowStorage(page);
    assert.equal(await figure(await play(browser), "Score"), await figure(page, "Score"));
    assert.equal(await figure(await play(browser, "?mode=classic"), "Score"), classic);
  });
});
