// Wires the firmware to the page, and runs its loop.

const firmware = new Firmware();
const display = new Display();
const keys = new Keys((key, isRepeat = false) => {
  act(() => {
    firmware.input = bytesOf(key);
    firmware.exports.press(isRepeat, micros());
  });
});
const saves = new Saves(firmware);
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
  speak(firmware);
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
  speak(firmware);
  element("received", HTMLElement).hidden = !exports.is_showing_case();
  wakeIn(wait);
}

async function boot() {
  await firmware.load(display);
  const { exports } = firmware;
  listenToChooser(display, (width, height, hasColour) => act(() => exports.set_display(width, height, hasColour)));
  listenToKeyboard(keys, display);
  listenToButtons(keys, display);
  display.listen(
    (isDown, x, y) => act(() => exports.touch(isDown, x, y, micros())),
    () => act(() => exports.cancel_touch(micros())),
  );
  element("menu", HTMLButtonElement).onclick = () => keys.give("Menu");
  element("back", HTMLButtonElement).onclick = () => act(() => exports.leave_case(micros()));
  element("replace", HTMLButtonElement).onclick = () => act(() => saves.allowReplacing());
  element("share", HTMLButtonElement).onclick = () => copyLink(firmware);
  new Judge(firmware, act);

  // A button that was reached by keyboard keeps Enter and Space, unless it leads to the screen.
  addEventListener("click", ({ detail }) => {
    const givesUpKeys = detail > 0 ? "button" : "#menu, #back, #replace";
    if (document.activeElement?.matches(givesUpKeys)) display.focus();
  });
  // What was wrong with the link has been read by the time that the player goes on.
  for (const type of ["keyup", "click"]) {
    element("device", HTMLElement).addEventListener(type, () => setText("notice", ""));
  }
  addEventListener("storage", () => wakeIn(0));
  document.addEventListener("visibilitychange", () => wakeIn(0));
}

boot().catch((error) => setText("notice", `The game could not start: ${error}`));
