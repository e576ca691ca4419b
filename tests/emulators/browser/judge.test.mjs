import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DESKTOP, MOVE, answers, button, click, digest, figure, hear, idle, isInView } from "./helpers.mjs";
import { newBrowser, open, phone, photograph, play, press, sample, send, stored, until, words } from "./helpers.mjs";

/** @import { Page } from "playwright-core" */

const WITH_CLIPBOARD = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };
/** The sample's first case, of nine lines, and its answer. */
const DIAMOND = `${sample("diamond.in").split("\n").slice(0, 9).join("\n")}\n`;
const VERDICT = `${sample("diamond.ans").split("\n")[0]}\n`;

/** @param {Page} page */
const report = async (page) => (await page.locator("#report").textContent()) ?? "";

/** @type {(page: Page, buffer: Buffer) => Promise<void>} */
const choose = (page, buffer) => page.locator("#file").setInputFiles({ name: "in.txt", mimeType: "text/plain", buffer });

/** @type {(page: Page, pattern: RegExp) => Promise<void>} */
async function awaitReport(page, pattern) {
  await until(`the report was ${pattern}`, async () => pattern.test(await report(page)));
  await idle(page);
}

/** @param {Page} page The text after the caret, to the end of its line, if the box has the focus. */
function atCaret(page) {
  return page.locator("#cases").evaluate((/** @type {HTMLTextAreaElement} */ box) => {
    return document.activeElement === box && box.value.slice(box.selectionStart).split("\n")[0];
  });
}

// These take turns, because several use the clipboard, and a browser has only one.
describe("the judge's panel", () => {
  test("answers both samples, alone and together, UTF-16 and the largest grid", async (t) => {
    const page = await open(await newBrowser(t, { ...DESKTOP, reducedMotion: "reduce" }));
    for (const [label, name] of [["DomiNo sample", "domino"], ["Diamond sample", "diamond"]]) {
      await click(page, label);
      assert.equal(await answers(page), sample(`${name}.ans`));
    }
    const shown = await digest(page);
    await page.getByLabel("Cases", { exact: true }).focus();
    await press(page, "ArrowRight", "Space", "x");
    assert.equal(await digest(page), shown, "typing is not playing");
    assert.equal(await send(page, `${DIAMOND}1 3\nXXX\n1 1 E`), `${VERDICT}EEE\n`);

    await choose(page, Buffer.from("\ufeff1 2\r\nXX\r\n1 2 W\r\n", "utf16le"));
    await awaitReport(page, /^1 case answered/);
    assert.equal(await answers(page), "WW\n");
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["1 1\nX\n1 1 E\n".repeat(3_000_000)], "in.txt"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    await awaitReport(page, /^error: .*32 MB/);
    await choose(page, Buffer.from(`500 500\n${`${"X".repeat(500)}\n`.repeat(500)}250 250 E\n`));
    await awaitReport(page, /^1 case answered/);
    assert.match(await answers(page), /^([A-Z]{500}\n){500}$/);
  });

  test("reads the answers out, and takes them away when the cases are edited", async (t) => {
    const page = await open(await newBrowser(t));
    await send(page, DIAMOND);
    assert.ok((await words(page)).includes(`Answers: ${VERDICT}`));
    await page.locator("#cases").press("Backspace");
    assert.deepEqual([await answers(page), await report(page)], ["", ""]);
    assert.doesNotMatch(await words(page), /Answers/);
  });

  test("gives typed text back on Ctrl-Z, after a sample or Clear", async (t) => {
    const page = await open(await newBrowser(t));
    const cases = page.locator("#cases");
    await cases.pressSequentially("1 3");
    for (const [name, text] of [["Diamond sample", sample("diamond.in")], ["Clear", ""]]) {
      await click(page, name);
      assert.equal(await cases.inputValue(), text);
      await cases.press("Control+z");
      assert.equal(await cases.inputValue(), "1 3");
    }
  });

  test("names an error's case, line and column, gives the help, and puts the caret there", async (t) => {
    const page = await open(await newBrowser(t, phone()));
    assert.equal(await send(page, "1 3\nXXX\n1 1 E\n\n1 3\nX<X\n1 1 E"), "EEE\n");
    const cause = "expected 'X' or '.' for row 1, column 2 of 3, found '<'";
    assert.equal(await report(page), `1 case answered.\nCase 2, line 6, column 2: error: ${cause}\n6 | X<X`);
    assert.equal(await page.locator("#report mark").innerText(), "<");
    assert.equal(await atCaret(page), "<X");
    assert.ok((await isInView(page, "#report")) && (await isInView(page, "#cases")));
    await photograph(page, "web-error");

    await send(page, "2\n1 3\nXXX\n1 1 E");
    assert.match(await report(page), /^Case 1, line 1, .*\nhelp: if this is a count of cases, remove it/m);
    await send(page, "2 3\nXXX\n");
    assert.match(await report(page), /^Case 1, line 3, column 1: error: .*the end of the input/m);
    await send(page, "1 3\nX\x1b[\n");
    assert.match(await report(page), /found U\+001B\n2 \| X\\u\{1b\}\[$/);
    await send(page, DIAMOND.replace(/\d.*/, "0 1 1 1").repeat(3));
    assert.match(await report(page), /^Line \d+: warning: a cell of this move is off the board.*2 more/m);
  });

  test("stops at a pasted heading of output, with a note", async (t) => {
    const page = await open(await newBrowser(t, WITH_CLIPBOARD));
    for (const name of ["domino", "diamond"]) {
      await click(page, `${name === "domino" ? "DomiNo" : "Diamond"} sample`);
      const shown = await digest(page);
      const cases = `Sample Input\n${sample(`${name}.in`).trimEnd()}\n`;
      await page.evaluate((text) => navigator.clipboard.writeText(text), `${cases}Sample Output\n${sample(`${name}.ans`)}`);
      await click(page, "Clear");
      await page.keyboard.press("Control+v");
      await awaitReport(page, new RegExp(`answered.\nLine ${cases.split("\n").length}: note: the input ends here, at a heading of output\n$`));
      assert.equal(await answers(page), sample(`${name}.ans`));
      assert.equal(await digest(page), shown);
    }
  });

  test("opens a file that is dropped on the page", async (t) => {
    const page = await open(await newBrowser(t));
    const session = await page.context().newCDPSession(page);
    const files = [new URL("../../samples/domino.in", import.meta.url).pathname];
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
    }
    await awaitReport(page, /answered/);
    assert.equal(await answers(page), sample("domino.ans"));
  });

  test("plays on and shows progress while it judges 50,000 cases with CRLF, whatever the display", async (t) => {
    const page = await play(await newBrowser(t, WITH_CLIPBOARD));
    // Each reading of the clock takes it on a millisecond, so any machine needs many turns.
    const seen = await page.evaluateHandle(() => {
      const now = performance.now.bind(performance);
      let ahead = 0;
      performance.now = () => now() + ahead++;
      const [progress, speech] = [document.querySelector("progress"), document.querySelector("#speech")];
      if (!progress || !speech) throw new Error("the page lacks a part");
      const seen = { steps: 0, hasMoved: false };
      new MutationObserver(() => {
        if (seen.steps++ === 0) {
          for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { key: "ArrowDown", code: "ArrowDown" }));
          const chooser = document.querySelector("select");
          if (chooser) Object.assign(chooser, { value: "320x240" }).dispatchEvent(new Event("change"));
        }
        seen.hasMoved ||= !progress.hidden && /row 2, column 1/.test(speech.textContent ?? "");
      }).observe(progress, { attributeFilter: ["value"] });
      return seen;
    });
    await choose(page, Buffer.from(DIAMOND.replaceAll("\n", "\r\n").repeat(50_000)));
    await awaitReport(page, /^50000 cases answered/);
    const { steps, hasMoved } = await seen.jsonValue();
    assert.ok(steps > 10 && hasMoved, `${steps} steps of progress; the cursor has moved: ${hasMoved}`);
    assert.ok(!(await page.locator("progress").isVisible()));

    // It is laying out all of a long text that would freeze the page.
    for (const box of ["cases", "answers"]) {
      assert.equal((await page.locator(`#${box}`).inputValue()).split("\n").length, 2001);
      assert.ok(await page.locator(`#${box}-cut`).isVisible());
    }
    await click(page, "Copy");
    await page.getByText("Copied.").waitFor();
    assert.ok((await page.evaluate(() => navigator.clipboard.readText())) === VERDICT.repeat(50_000));
  });

  test("puts the caret at an error deep in a long paste", async (t) => {
    const page = await open(await newBrowser(t, WITH_CLIPBOARD));
    await page.evaluate((text) => navigator.clipboard.writeText(text), `${DIAMOND.repeat(3000)}RO?Y\n${DIAMOND.repeat(3000)}`);
    await page.locator("#cases").focus();
    await page.keyboard.press("Control+v");
    await awaitReport(page, /^Case 3001, line 27001, column 3: error/m);
    assert.equal(await atCaret(page), "?Y");
    const [top, line] = await page.locator("#cases").evaluate((/** @type {HTMLTextAreaElement} */ box) => {
      return [box.scrollTop / parseFloat(getComputedStyle(box).lineHeight), box.value.slice(0, box.selectionStart).split("\n").length];
    });
    assert.ok(top < line && line < top + 10, `line ${line} of the box is not in view from ${top}`);
    await click(page, "Clear");
    assert.equal(await send(page, "1 1\nX\n1 1 E"), "E\n");
  });

  test("labels a received board, keeps it on another display, and shows the way back", async (t) => {
    const page = await play(await newBrowser(t));
    await press(page, ...MOVE);
    const [score, saved] = [await figure(page, "Score"), await stored(page)];
    const label = page.locator("#received");
    assert.ok(!(await label.isVisible()));
    await page.getByLabel("Cases", { exact: true }).fill(DIAMOND);
    await button(page, "Send Ctrl+Enter").press("Enter");
    await hear(page, /^Received$[^]*^Not saved$/m);
    assert.match(await label.innerText(), /From the judge, and not saved/);
    await click(page, "Copy a link to this game");
    assert.match(await page.locator("#shared").innerText(), /no link/);
    await page.locator("canvas").focus();
    await press(page, "ArrowDown", "Enter");
    await page.getByLabel("Display").selectOption("128x128");
    await idle(page);
    assert.match(await words(page), /^Received$[^]*^Holding .* row 2, column 1$/m);

    // The way back from a grid does not end at the board that came before it.
    await click(page, "DomiNo sample");
    const fallen = await digest(page);
    await page.getByLabel("Display").selectOption("240x240");
    await button(page, "DomiNo sample").click();
    await until("it had answered", () => answers(page));
    // The grid stands for half a second before its push, so this comes in the midst of it.
    await page.getByLabel("Display").selectOption("128x128");
    await idle(page);
    assert.equal(await digest(page), fallen);
    await click(page, "Back to your games");
    assert.ok(!(await label.isVisible()));
    await press(page, "Enter");
    assert.equal(await figure(page, "Score"), score);
    assert.equal(await stored(page), saved);
  });
});
