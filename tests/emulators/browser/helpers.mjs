// The web page in headless Chromium, as its player has it.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { chromium } from "playwright-core";

const root = new URL("../../../", import.meta.url);
export const address = new URL("target/firmware/gridfall.html", root).href;
const browser = await chromium.launch({ executablePath: process.env.GRIDFALL_CHROMIUM });
after(() => browser.close());

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

export const sample = (name) => readFileSync(new URL(`tests/samples/${name}`, root), "utf8");

/** Keeps the page's timers in a set, so that a test can tell when it is at rest. */
function watchTimers() {
  const { setTimeout, clearTimeout } = window;
  window.timers = new Set();
  window.setTimeout = (job, ms) => {
    const id = setTimeout(() => (window.timers.delete(id), job()), ms);
    window.timers.add(id);
    return id;
  };
  window.clearTimeout = (id) => (window.timers.delete(id), clearTimeout(id));
}

/** A browser with empty storage, which the test closes. Any error or request fails it. */
export async function newBrowser(t, options = DESKTOP) {
  const context = await browser.newContext(options);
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

export async function open(context, query = "") {
  const page = await context.newPage();
  await page.goto(address + query);
  await rest(page);
  return page;
}

/** Waits until the page has drawn, and has no timer left. */
export async function rest(page) {
  const isAtRest = () => {
    const [, , , alpha] = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1).data;
    return alpha > 0 && window.timers.size === 0;
  };
  const deadline = Date.now() + 30_000;
  while (!(await page.evaluate(isAtRest))) {
    assert.ok(Date.now() < deadline, "the page never came to rest");
    await page.waitForTimeout(20);
  }
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await rest(page);
}

/** A digest of the canvas, or of its top `rows`. With `picture`, of that page of tests/pictures. */
export function digest(page, { rows, picture } = {}) {
  const read = async ({ rows, sheet, index }) => {
    let canvas = document.querySelector("canvas");
    const { width, height } = canvas;
    if (sheet) {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(sheet), (c) => c.charCodeAt(0))]));
      canvas = new OffscreenCanvas(width, height);
      // A sheet has rows of six, a pixel apart.
      canvas.getContext("2d").drawImage(image, -(index % 6) * (width + 1), -Math.floor(index / 6) * (height + 1));
    }
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, rows ?? height);
    return new Uint32Array(await crypto.subtle.digest("SHA-256", data)).join();
  };
  const sheet = picture && readFileSync(new URL(`tests/pictures/${picture.size}.png`, root), "base64");
  return page.evaluate(read, { rows, sheet, index: picture?.index });
}

/** Where a pixel of the 240x240 display is in the window. */
export async function place(page, x, y) {
  const box = await page.locator("canvas").boundingBox();
  return [box.x + (x * box.width) / 240, box.y + (y * box.height) / 240];
}

/** A digest of what the browser has stored, or null for nothing. */
export async function stored(page) {
  const text = await page.evaluate(() => localStorage.getItem("gridfall.flash"));
  return text && createHash("sha256").update(text).digest("hex");
}

/** Leaves a picture of the whole page beside it, for a person to look at. */
export function photograph(page, name) {
  return page.screenshot({ path: new URL(`target/firmware/${name}.png`, root).pathname });
}
