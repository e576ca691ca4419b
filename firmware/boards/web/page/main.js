// Wires the firmware to the page, and runs its loop.

const firmware = new Firmware();
const display = new Display();
const keys = new Keys(() => wakeIn(0));
const saves = new Saves(firmware, () => {
  display.focus();
  wakeIn(0);
});
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let timer = 0;
/** A tab that opens in the background follows its link when it is first shown. */
let hasFollowedLink = false;

/** @param {number} ms */
function wakeIn(ms) {
  clearTimeout(timer);
  if (ms < Infinity && !document.hidden) timer = setTimeout(run, Math.ceil(ms));
}

/**
 * Runs a job that gives the firmware a command, and then has the result drawn.
 * @param {() => void} job
 */
function act(job) {
  saves.around(job);
  wakeIn(0);
}

function run() {
  const { exports } = firmware;
  let wait = 0;
  saves.around(() => {
    if (!hasFollowedLink && !document.hidden) {
      hasFollowedLink = true;
      followLink(firmware);
    }
    const end = performance.now() + TURN_MS;
    do {
      const now = performance.now();
      wait = Math.min(exports.poll(reducedMotion.matches, micros(now)) / 1000, keys.advance(now));
    } while (wait === 0 && performance.now() < end);
  });
  // With reduced motion, a picture is shown only when it is finished.
  if (wait > 0 || !reducedMotion.matches) display.flush();
  speak(firmware.textOf(exports.describe));
  element("received", HTMLElement).hidden = !exports.is_showing_case();
  wakeIn(wait);
}

function listenToChooser() {
  const chooser = element("display", HTMLSelectElement);
  const choose = () => {
    const [size, mono] = chooser.value.split(" ");
    const [width, height] = size.split("x").map(Number);
    display.resize(width, height);
    act(() => firmware.exports.set_display(width, height, !mono));
  };
  choose();
  chooser.onchange = () => {
    choose();
    display.focus();
  };
  // No event tells of a list that was opened by a pointer and closed with no change.
  let isPointedAt = false;
  chooser.onpointerdown = () => (isPointedAt = true);
  chooser.onblur = () => (isPointedAt = false);
  chooser.onkeydown = (event) => {
    if (isPointedAt && KEYBOARD[nameOfKey(event)]) display.focus();
  };
}

/**
 * Has a button give a command, and then give the keyboard back to the game.
 * @param {string} id
 * @param {(now: number) => void} command
 */
function giveOnClick(id, command) {
  element(id, HTMLButtonElement).onclick = () => {
    keys.enqueue(() => command(micros()));
    display.focus();
  };
}

async function boot() {
  await firmware.load({ set_pixel: display.setPixel, is_key_down: (index) => keys.levels[index] });
  const { exports } = firmware;
  listenToChooser();
  listenToKeyboard(keys, exports);
  listenToButtons(keys, display);
  display.listen(
    (isDown, x, y) => act(() => exports.touch(isDown, x, y, micros())),
    () => act(() => exports.cancel_touch(micros())),
  );
  giveOnClick("menu", exports.toggle_menu);
  giveOnClick("back", exports.leave_case);
  element("share", HTMLButtonElement).onclick = () => copyLink(firmware);
  new Judge(firmware, display, act);

  // A button that was clicked would otherwise go on taking Enter and Space.
  addEventListener("click", ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement) display.focus();
  });
  // What was wrong with the link has been read by the time that the player goes on.
  for (const type of ["keyup", "click"]) {
    element("device", HTMLElement).addEventListener(type, () => setText("notice", ""));
  }
  addEventListener("storage", () => wakeIn(0));
  document.addEventListener("visibilitychange", () => {
    // A move that is not yet saved must be, before the tab stops or closes.
    if (document.hidden) run();
    else wakeIn(0);
  });
}

boot().catch((error) => setText("notice", `The game could not start: ${error}`));
