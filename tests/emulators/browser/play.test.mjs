import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { DESKTOP, FIFTH, FOURTH, MOVE, boxOf, button, click, digest, figure, fingerOn, game, hear, hurry, idle } from "./helpers.mjs";
import { newBrowser, open, phone, place, play, press, reload, root, send, words } from "./helpers.mjs";

/** @import { Page } from "playwright-core" */
/** @import { Point } from "./helpers.mjs" */

/** @type {Point} The word "hint" at the foot of a new game of Levels. */
const HINT = [100, 232];

/** @type {(page: Page, size: string) => Promise<boolean>} Whether it shows one of `tests/pictures`. */
function isPictured(page, size) {
  const sheet = readFileSync(new URL(`tests/pictures/${size}.png`, root), "base64");
  return page.locator("canvas").evaluate(async (/** @type {HTMLCanvasElement} */ canvas, sheet) => {
    const { width, height } = canvas;
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(sheet), (c) => c.charCodeAt(0))]));
    const pictures = new OffscreenCanvas(image.width, image.height).getContext("2d");
    const shown = canvas.getContext("2d")?.getImageData(0, 0, width, height).data;
    if (!pictures || !shown) throw new Error("a canvas cannot be read");
    pictures.drawImage(image, 0, 0);
    // A sheet's pictures are a pixel apart.
    for (let y = 0; y < image.height; y += height + 1) {
      for (let x = 0; x < image.width; x += width + 1) {
        if (pictures.getImageData(x, y, width, height).data.every((byte, i) => byte === shown[i])) return true;
      }
    }
    return false;
  }, sheet);
}

/** @type {(page: Page, selector: string) => Promise<Point>} */
async function middle(page, selector) {
  const { x, y, width, height } = await boxOf(page, selector);
  return [x + width / 2, y + height / 2];
}

/** @param {Page} page Collects each different picture that the canvas is given from now on. */
async function recordPictures(page) {
  const pictures = await page.evaluateHandle(() => {
    const pictures = new Set();
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (/** @type {ImageData} */ image) {
      pictures.add(image.data.reduce((hash, byte) => (hash * 31 + byte) | 0, 0));
      Reflect.apply(putImageData, this, [image, 0, 0]);
    };
    return pictures;
  });
  return () => pictures.evaluate((pictures) => pictures.size);
}

/** @param {Page} page Collects what is added to the live region from now on. */
async function recordSpeech(page) {
  const added = await page.locator("#speech").evaluateHandle((region) => {
    /** @type {unknown[]} */
    const added = [];
    const note = (/** @type {MutationRecord} */ change) => change.addedNodes.forEach((node) => added.push(node.textContent));
    new MutationObserver((changes) => changes.forEach(note)).observe(region, { childList: true, subtree: true });
    return added;
  });
  return async () => (await added.jsonValue()).join("\n");
}

describe("playing", { concurrency: 3 }, () => {
  test("draws the title and a newcomer's help as tests/pictures has them, on each display", async (t) => {
    const page = await open(await newBrowser(t));
    for (const key of ["ArrowDown", "Space"]) {
      await press(page, key);
      for (const display of ["128x64 mono", "128x128", "128x160", "160x120", "320x240", "320x480", "240x240"]) {
        await page.getByLabel("Display").selectOption(display);
        await idle(page);
        assert.ok(await isPictured(page, display.split(" ")[0]), `${display} after ${key}`);
      }
    }
    await press(page, "Space");
    assert.equal(await figure(page, "Level"), 1);
  });

  test("plays Blast, says where its frost is, and keeps it through a display of one colour", async (t) => {
    const page = await open(await newBrowser(t), "?mode=blast&seed=42");
    await press(page, "Enter", "Enter", "Enter");
    assert.match(await words(page), /^.+\n.+\nBlast\nScore 0$/m, "the lesson's banner has two lines");
    await press(page, "Enter");
    const thawed = await figure(page, "Thawed");
    let heard = await words(page);
    for (let col = 0; col < 8; col++) {
      await press(page, "ArrowRight");
      heard += await words(page);
    }
    assert.match(heard, /gem on frost, row 5/);
    // The first level opens with the cursor on its lesson's swap.
    await press(page, "Space", "ArrowUp");
    const score = await figure(page, "Score");
    assert.ok(score > 0 && (await figure(page, "Thawed")) > thawed);

    await page.getByLabel("Display").selectOption("128x64 mono");
    await idle(page);
    assert.match(await page.locator("option:checked").innerText(), /Blast needs colour, and is kept/);
    assert.match(await words(page), /^Blast needs colour.\nIts game is kept/m);
    await page.getByLabel("Display").selectOption("240x240");
    const again = await open(page.context(), "?mode=blast");
    assert.equal(await figure(again, "Score"), score);
  });

  test("makes one move alike by key, mouse, finger and drawn key", async (t) => {
    const byKey = await play(await newBrowser(t));
    await press(byKey, ...MOVE);
    const moved = await game(byKey);
    assert.ok((await figure(byKey, "Score")) > 0);

    const byMouse = await play(await newBrowser(t));
    await byMouse.mouse.move(...(await place(byMouse, FOURTH)));
    await byMouse.mouse.down();
    await byMouse.mouse.move(...(await place(byMouse, FIFTH)));
    await byMouse.mouse.up();
    await idle(byMouse);
    assert.equal(await game(byMouse), moved);

    const byFinger = await play(await newBrowser(t, phone()));
    await byFinger.touchscreen.tap(...(await place(byFinger, FOURTH)));
    await button(byFinger, "Right").tap();
    await idle(byFinger);
    assert.equal(await game(byFinger), moved);
  });

  test("shows a slow drag, and makes no move if the touch is cancelled", async (t) => {
    const page = await play(await newBrowser(t, phone()));
    const finger = await fingerOn(page);
    for (const end of [finger.cancel, finger.lift]) {
      assert.equal(await figure(page, "Score"), 0);
      assert.doesNotMatch(await words(page), /Holding/);
      await finger.land(await place(page, FOURTH));
      await idle(page);
      const before = await game(page);
      await finger.slide(await place(page, FIFTH));
      await hear(page, /Holding .* row 1, column 4/);
      await idle(page);
      assert.notEqual(await game(page), before);
      await end();
      await idle(page);
    }
    assert.ok((await figure(page, "Score")) > 0);
  });

  test("changes direction when a thumb slides from one arrow to the next", async (t) => {
    const page = await play(await newBrowser(t, phone()));
    const finger = await fingerOn(page);
    const held = () => page.locator(".down").evaluateAll((keys) => keys.map((key) => key.id));
    await finger.land(await middle(page, "#key-Right"));
    await hear(page, /row 1, column [^1]/);
    await finger.slide(await middle(page, "#key-Down"));
    await hear(page, /row [^1], column/);
    assert.deepEqual(await held(), ["key-Down"]);
    await finger.slide(await middle(page, "#key-X"));
    assert.deepEqual(await held(), ["key-Down"]);
    await finger.lift();
    await idle(page);
    assert.deepEqual(await held(), []);
  });

  test("shows a newcomer the help after a double tap on a mode, and takes a tap once it has been read", async (t) => {
    const page = await open(await newBrowser(t, phone()));
    const row = await place(page, [120, 100]);
    // The clock stands still, so the second tap is too soon however slow the machine is.
    await page.evaluate(() => {
      const { now } = performance;
      const stopped = performance.now();
      performance.now = () => stopped;
      addEventListener("keydown", () => (performance.now = now));
    });
    for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(...row);
    assert.match(await words(page), /^A: play$/m);
    await press(page, "Shift");
    await page.touchscreen.tap(...row);
    await hear(page, /^Score 0$/m);
  });

  test("buys a hint with the main button only", async (t) => {
    const page = await play(await newBrowser(t));
    const dealt = await words(page);
    for (const other of /** @type {const} */ (["right", "middle"])) {
      await button(page, "X: hint").click({ button: other });
      await page.mouse.click(...(await place(page, HINT)), { button: other });
    }
    await idle(page);
    assert.equal(await words(page), dealt);
    await page.mouse.click(...(await place(page, HINT)));
    await hear(page, /^Hint: row/m);
  });

  test("takes a bare click on a drawn key, a real one once, and letters of any layout", async (t) => {
    const page = await play(await newBrowser(t));
    await button(page, "Right").dispatchEvent("click");
    await hear(page, /row 1, column 2/);
    // A second press would put the gem down again.
    await click(page, "A: choose");
    assert.match(await words(page), /Holding/);
    await press(page, "Escape");

    /** @type {(key: string, code: string) => Promise<void>} */
    const type = async (key, code) => {
      for (const event of ["keydown", "keyup"]) await page.locator("canvas").dispatchEvent(event, { key, code });
      await idle(page);
    };
    await type("q", "KeyA");
    assert.doesNotMatch(await words(page), /Holding/, "a French Q is no A");
    await type("ф", "KeyA");
    assert.match(await words(page), /Holding/);
  });

  test("takes a seed that is typed, or tapped on the keypad", async (t) => {
    const linked = await game(await play(await newBrowser(t)));
    const page = await open(await newBrowser(t));
    await press(page, "ArrowDown", "4", "7", "Backspace", "2");
    assert.match(await words(page), /^0000000042$/m);
    assert.match(await words(page), /^Arrows: set digits$/m);
    await press(page, "Enter", "Enter", "Enter");
    assert.equal(await game(page), linked);

    const touched = await open(await newBrowser(t, phone()));
    await press(touched, "7");
    const plain = await digest(touched);
    await touched.touchscreen.tap(...(await place(touched, [2, 2])));
    await idle(touched);
    assert.notEqual(await digest(touched), plain);
    await touched.touchscreen.tap(...(await place(touched, [100, 160])));
    await hear(touched, /^000000007\d$/m);
  });

  test("only redraws for another display, and remembers it", async (t) => {
    const page = await play(await newBrowser(t));
    await press(page, ...MOVE, "x");
    const [picture, said] = [await digest(page), await words(page)];
    const chooser = page.getByLabel("Display");
    for (const display of ["128x64 mono", "240x240"]) {
      await chooser.dispatchEvent("pointerdown");
      await chooser.focus();
      await chooser.selectOption(display);
      await idle(page);
      assert.equal(await words(page), said);
    }
    assert.equal(await digest(page), picture);
    await press(page, "y");
    assert.equal(await figure(page, "Score"), 0);

    await chooser.selectOption("128x160");
    await reload(page);
    assert.equal(await chooser.inputValue(), "128x160");
    assert.equal(await page.locator("canvas").getAttribute("height"), "160");
  });

  test("leaves a control that was reached by keyboard its keys, and takes them from one that was clicked", async (t) => {
    const page = await play(await newBrowser(t));
    const dealt = await words(page);
    await page.getByLabel("Display").focus();
    await press(page, "ArrowDown", "ArrowDown");
    assert.equal(await page.getByLabel("Display").inputValue(), "128x128");
    for (const name of ["Send Ctrl+Enter", "Copy", "Copy a link to this game"]) {
      await button(page, name).focus();
      await press(page, "Enter", "x", "ArrowRight");
    }
    assert.equal(await words(page), dealt);

    await click(page, "Copy a link to this game");
    await press(page, "Enter");
    assert.match(await words(page), /Holding/);
    await button(page, "Menu").press("Enter");
    await press(page, "ArrowUp");
    assert.match(await words(page), /^Chosen: Classic/m);
  });

  test("takes no key while its screen is out of view", async (t) => {
    const page = await play(await newBrowser(t, { viewport: { width: 400, height: 500 } }));
    await click(page, "Copy");
    await press(page, "x");
    assert.doesNotMatch(await words(page), /Hint: row/);
    await page.evaluate(() => scrollTo(0, 100));
    await press(page, "x");
    assert.match(await words(page), /Hint: row/);
  });

  test("repeats a held arrow, but never swaps or confirms by a repeat", async (t) => {
    const page = await play(await newBrowser(t));
    const heard = await recordSpeech(page);
    await page.keyboard.down("ArrowRight");
    await hurry(page, 600);
    assert.match(await heard(), /column 2$[^]*column 3$[^]*column 4$/m);
    // The second of these is the keyboard's own repeat, which would put the gem down.
    for (let times = 0; times < 2; times++) await page.keyboard.down("Enter");
    await hurry(page, 1000);
    assert.match(await words(page), /^Score 0$[^]*^Holding/m);
  });

  test("puts down when B is tapped, opens the menu when it is held, and never does both", async (t) => {
    const page = await play(await newBrowser(t));
    await press(page, "Enter", "b");
    assert.match(await words(page), /^\w+ gem, row 1/m);
    // On the title page, a tap of B would go back to the game.
    await page.keyboard.down("b");
    await hurry(page, 1500);
    await page.keyboard.up("b");
    assert.match(await words(page), /^Chosen: Levels/m);
  });

  for (const reducedMotion of /** @type {const} */ (["no-preference", "reduce"])) {
    test(`tells a screen reader of each illegal move in a row, with motion set to ${reducedMotion}`, async (t) => {
      const page = await play(await newBrowser(t, { ...DESKTOP, reducedMotion }));
      const heard = await recordSpeech(page);
      for (let times = 0; times < 2; times++) {
        for (const key of ["Space", "ArrowRight"]) await page.keyboard.press(key);
        await hurry(page, 400);
      }
      assert.equal((await heard()).match(/Illegal move!/g)?.length, 2);
    });
  }

  test("tells a screen reader each page, and then only what changes", async (t) => {
    const page = await open(await newBrowser(t));
    assert.equal(await page.locator("#speech").getAttribute("aria-live"), "polite");
    assert.match(await words(page), /^gridfall\nClassic best 0$[^]*^A: play$[^]*^Chosen: Classic best 0$/m);
    await press(page, "ArrowDown", "4", "2", "Enter", "Enter");
    assert.match(await words(page), /^Levels\n.+\n[^]*^A: play$/m);
    await press(page, "Enter");
    assert.match(await words(page), /^Score 0$[^]*^\w+ gem, row 1, column 1$[^]*^Arrows: move$/m);

    const heard = await recordSpeech(page);
    await press(page, "ArrowRight");
    assert.match(await heard(), /^\w+ gem, row 1, column 2$/);
    await press(page, ...MOVE.slice(1));
    assert.match(await heard(), /^Ok![^]*^Score [1-9]/m);

    const dominoes = await play(page.context(), "?mode=dominoes&seed=42");
    await press(dominoes, "x", "Enter");
    assert.match(await words(dominoes), /^Holding domino aimed .+, row \d, column \d$/m);
  });

  test("skips the falls and the flashes for a player who prefers reduced motion", async (t) => {
    const results = [];
    for (const reducedMotion of /** @type {const} */ (["no-preference", "reduce"])) {
      const page = await play(await newBrowser(t, { ...DESKTOP, reducedMotion }));
      await press(page, ...MOVE.slice(0, -1));
      const count = await recordPictures(page);
      await press(page, ...MOVE.slice(-1));
      const [moved, forMove] = [await digest(page), await count()];
      await send(page, `1 20\n${"X".repeat(20)}\n1 1 E`);
      results.push({ ends: [moved, await digest(page)], forMove, forGrid: (await count()) - forMove });
    }
    const [usual, reduced] = results;
    assert.deepEqual(reduced.ends, usual.ends);
    // The result, and then the same without its points and without its message.
    assert.ok(reduced.forMove <= 3 && usual.forMove > 3, JSON.stringify(results));
    assert.ok(reduced.forGrid === 1 && usual.forGrid > 1, JSON.stringify(results));
  });

  test("has keys that neither scroll nor stick, and stops while it is hidden", async (t) => {
    const page = await play(await newBrowser(t, { viewport: { width: 800, height: 400 } }));
    await press(page, "ArrowDown", "Space", "Space");
    assert.equal(await page.evaluate(() => scrollY), 0);

    // A key that stuck would repeat, and the page would never be idle.
    await page.keyboard.down("ArrowDown");
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await idle(page);
    await page.keyboard.down("ArrowUp");
    await press(page, "Meta");

    const timers = await page.evaluate(() => {
      const timers = Reflect.get(window, "timers");
      document.getElementById("menu")?.click();
      const before = timers.size;
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return [before, timers.size];
    });
    assert.deepEqual(timers, [1, 0]);
  });
});
