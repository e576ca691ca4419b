// Wires the firmware to the page, and runs its loop.

const firmware = new Firmware();
const display = new Display();
const keys = new Keys((key, isRepeat = false) => {
  act(() => {
    firmware.input = bytesOf(key);
    firmware.exports.press(isRepeat, micros());
  });
});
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
  // The whole turn is one moment, so that no save falls due after the storage has had its chance.
  const now = micros();
  saves.around(() => {
    if (!hasFollowedLink) followLink(firmware, now);
    hasFollowedLink = true;
    exports.tick(reducedMotion.matches, now);
  });
  const end = performance.now() + TURN_MS;
  let wait = 0;
  while (wait === 0 && performance.now() < end) wait = exports.draw(reducedMotion.matches, now) / 1000;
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

async function boot() {
  await firmware.load(display);
  const { exports } = firmware;
  listenToChooser();
  listenToKeyboard(keys);
  listenToButtons(keys, display);
  display.listen(
    (isDown, x, y) => act(() => exports.touch(isDown, x, y, micros())),
    () => act(() => exports.cancel_touch(micros())),
  );
  element("menu", HTMLButtonElement).onclick = () => {
    keys.give("Menu");
    display.focus();
  };
  element("back", HTMLButtonElement).onclick = () => {
    act(() => exports.leave_case(micros()));
    display.focus();
  };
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
  document.addEventListener("visibilitychange", () => wakeIn(0));
}

boot().catch((error) => setText("notice", `The game could not start: ${error}`));
