// The web page in a headless browser, as its player has it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core" */
/** @typedef {[x: number, y: number]} Point */

export const root = new URL("../../../", import.meta.url);
export const address = new URL("target/firmware/gridfall.html", root).href;

export const LEVELS = "?mode=levels&seed=42";
/** In that game, the fourth and fifth gems of the top row can be swapped. */
export const MOVE = ["ArrowRight", "ArrowRight", "ArrowRight", "Space", "ArrowRight"];
/** @type {Point[]} */
export const [FOURTH, FIFTH] = [[108, 42], [132, 42]];

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
/** @type {(width?: number, height?: number, deviceScaleFactor?: number) => BrowserContextOptions} */
export const phone = (width = 360, height = 740, deviceScaleFactor = 3) => ({
  viewport: { width, height },
  deviceScaleFactor,
  hasTouch: true,
  isMobile: true,
});

/** @type {(name: string, encoding?: BufferEncoding) => string} */
export const sample = (name, encoding = "utf8") => readFileSync(new URL(`tests/samples/${name}`, root), encoding);

/** @type {Promise<Browser> | undefined} */
let launched;
after(async () => (await launched)?.close());

/**
 * Gives the page a clock that a test can hurry, so that none waits in real time. `window.timers`
 * has what is pending, and `window.hurry(ms)` lets that much time pass.
 */
export function watchTimers() {
  const { setTimeout, clearTimeout } = window;
  const now = performance.now.bind(performance);
  let ahead = 0;
  performance.now = () => now() + ahead;
  /** @type {Map<number, { due: number, job: () => void }>} */
  const timers = new Map();
  /** @param {number} id */
  const clear = (id) => (timers.delete(id), clearTimeout(id));
  /** @type {(job: () => void, ms?: number) => number} */
  const set = (job, ms = 0) => {
    const id = Number(setTimeout(() => (clear(id), job()), ms));
    timers.set(id, { due: performance.now() + ms, job });
    return id;
  };
  /** @param {number} ms */
  const hurry = (ms) => {
    // Its steps are longer than a frame, so that a motion is not drawn in full.
    for (let passed = 0; passed < ms; passed += 50) {
      ahead += 50;
      for (const [id, { due, job }] of timers) if (due <= performance.now()) clear(id), job();
    }
  };
  Object.assign(window, { timers, hurry, setTimeout: set, clearTimeout: clear });
}

/** @type {(page: Page, ms: number) => Promise<void>} Lets time pass on the page. */
export const hurry = (page, ms) => page.evaluate((ms) => Reflect.get(window, "hurry")(ms), ms);

/**
 * A Chromium with empty storage, which the test closes. Any error or request fails the test.
 * @param {TestContext} t
 * @param {BrowserContextOptions} options
 */
export async function newBrowser(t, options = DESKTOP) {
  launched ??= chromium.launch({ executablePath: process.env.GRIDFALL_CHROMIUM });
  const context = await (await launched).newContext(options);
  /** @type {unknown[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error()));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  await context.addInitScript(watchTimers);
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** @param {BrowserContext} context */
export async function open(context, query = "") {
  const page = await context.newPage();
  await page.goto(address + query);
  await idle(page);
  return page;
}

/** @type {(context: BrowserContext, query?: string) => Promise<Page>} Opens a link, and leaves any help. */
export async function play(context, query = LEVELS) {
  const page = await open(context, query);
  if (/^A: (more|play)$/m.test(await words(page))) await press(page, "Escape");
  return page;
}

/**
 * @param {string} what
 * @param {() => Promise<unknown>} isSo
 */
export async function until(what, isSo) {
  const deadline = Date.now() + 20_000;
  while (!(await isSo())) {
    assert.ok(Date.now() < deadline, `waited in vain until ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** @param {Page} page Waits until it has no timer left, and what it shows has had time to be read. */
export function idle(page) {
  const settle = () => {
    Reflect.get(window, "hurry")(5000);
    return document.querySelector("#lines p") !== null && Reflect.get(window, "timers").size === 0;
  };
  return until("the page was idle", () => page.evaluate(settle));
}

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await idle(page);
}

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await idle(page);
}

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @type {(page: Page, name: string) => Promise<void>} */
export async function click(page, name) {
  await button(page, name).click();
  await idle(page);
}

/** @param {Page} page What a screen reader is given, a line for each thing. */
export async function words(page) {
  return (await page.locator("#speech p:not(:empty)").allTextContents()).join("\n");
}

/** @type {(page: Page, pattern: RegExp) => Promise<void>} */
export const hear = (page, pattern) => until(`it said ${pattern}`, async () => pattern.test(await words(page)));

/** @type {(page: Page, label: string) => Promise<number>} The number after a word such as Score. */
export async function figure(page, label) {
  const found = new RegExp(`^${label} (\\d+)`, "m").exec(await words(page));
  return Number(found?.[1] ?? assert.fail(`no ${label} in:\n${await words(page)}`));
}

/**
 * A digest of the canvas, or of its top `rows`.
 * @param {Page} page
 * @param {number} [rows]
 */
export function digest(page, rows) {
  return page.locator("canvas").evaluate(async (/** @type {HTMLCanvasElement} */ canvas, rows) => {
    const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, rows ?? canvas.height);
    if (!image) throw new Error("the canvas cannot be read");
    return new Uint32Array(await crypto.subtle.digest("SHA-256", image.data)).join();
  }, rows);
}

/** @param {Page} page All of the 240x240 display but the line of keys and messages. */
export const game = (page) => digest(page, 224);

/** @type {(page: Page, selector: string) => Promise<{ x: number, y: number, width: number, height: number }>} */
export async function boxOf(page, selector) {
  return (await page.locator(selector).boundingBox()) ?? assert.fail(`${selector} is not shown`);
}

/** @type {(page: Page, selector: string) => Promise<boolean>} */
export async function isInView(page, selector) {
  const { x, y, width, height } = await boxOf(page, selector);
  const window = page.viewportSize() ?? assert.fail("no viewport");
  return x >= 0 && y >= 0 && x + width <= window.width && y + height <= window.height;
}

/** @type {(page: Page, pixel: Point) => Promise<Point>} Where a pixel of 240x240 is in the window. */
export async function place(page, [x, y]) {
  const box = await boxOf(page, "canvas");
  return [box.x + (x * box.width) / 240, box.y + (y * box.height) / 240];
}

/** @param {Page} page A finger that can do more than tap, through Chromium's own touch input. */
export async function fingerOn(page) {
  const session = await page.context().newCDPSession(page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel", at?: Point) => Promise<void>} */
  const send = async (type, at) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: at ? [{ x: at[0], y: at[1] }] : [] });
    // Moves are delivered with the next frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  return {
    land: (/** @type {Point} */ at) => send("touchStart", at),
    slide: (/** @type {Point} */ to) => send("touchMove", to),
    lift: () => send("touchEnd"),
    cancel: () => send("touchCancel"),
  };
}

/** @type {(page: Page, key?: string) => Promise<string | null>} */
export const stored = (page, key = "gridfall.save") => page.evaluate((key) => localStorage.getItem(key), key);

/** @type {(page: Page, text: string) => Promise<string>} Sends cases, and returns the answers. */
export async function send(page, text) {
  await page.getByLabel("Cases", { exact: true }).fill(text);
  await press(page, "Control+Enter");
  return answers(page);
}

/** @param {Page} page */
export const answers = (page) => page.getByLabel("Answers").inputValue();

/** @type {(page: Page, name: string) => Promise<unknown>} Leaves a picture beside the page, to look at. */
export function photograph(page, name) {
  return page.screenshot({ path: new URL(`target/firmware/${name}.png`, root).pathname });
}
