// The keyboard.

/** @type {Record<string, string | undefined>} The game's key for each of the keyboard's. */
const KEYBOARD = {
  arrowup: "Up",
  arrowdown: "Down",
  arrowleft: "Left",
  arrowright: "Right",
  enter: "A",
  " ": "A",
  a: "A",
  escape: "B",
  b: "B",
  x: "X",
  y: "Y",
};

/**
 * A key's name in lower case. Where the layout has no Latin letter or digit on a key, as in
 * Russian or on the French top row, it is what a US keyboard has there.
 * @param {KeyboardEvent} event
 */
function nameOfKey({ key, code }) {
  const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  return (place && !/^[a-z\d]$/i.test(key) ? place : key).toLowerCase();
}

/**
 * @param {Keys} keys
 * @param {Display} display
 */
function listenToKeyboard(keys, display) {
  addEventListener("keydown", (event) => {
    // While Cmd is down, macOS tells of no key that is let go.
    if (event.metaKey) keys.cancelAll();
    const target = document.activeElement;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Any control outside the device keeps its keys.
    if (!target?.matches("body, #device *") || !display.isInView()) return;

    const name = nameOfKey(event);
    let key = KEYBOARD[name];
    if (target instanceof HTMLButtonElement && (name === "enter" || name === " ")) {
      key = target.dataset.key;
    }
    if (key) {
      // A key that was held before the page opened, as Enter on a link, is no press.
      if (!event.repeat) keys.press(event.code, key);
    } else if (/^\d$/.test(name)) {
      if (!event.repeat) keys.give(name);
    } else if (name === "backspace" || name === "delete") {
      keys.give("Erase");
    } else {
      return;
    }
    event.preventDefault();
  });
  addEventListener("keyup", (event) => keys.release(event.code));
  // A key that is let go elsewhere is never heard of again.
  for (const type of ["blur", "focusout"]) addEventListener(type, () => keys.cancelAll());
}
