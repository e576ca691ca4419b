// The nine keys, from the keyboard or from the buttons that are drawn.

/** Each key's keys on the keyboard, in the order of `KEYS` in `src/hardware.rs`. */
const KEYBOARD = {
  Up: ["arrowup"],
  Down: ["arrowdown"],
  Left: ["arrowleft"],
  Right: ["arrowright"],
  Centre: ["enter"],
  A: [" ", "a"],
  B: ["escape", "b"],
  X: ["x"],
  Y: ["y"],
};

/** The firmware takes a level that lasts under 10 ms for a bouncing contact. */
const SHORTEST_LEVEL_MS = 12;

class Keys {
  /** What the firmware sees. */
  levels = Object.keys(KEYBOARD).map(() => false);
  /** @type {{ index: number, isDown: boolean }[]} What it has yet to see. */
  #changes = [];
  #changedAt = 0;
  #buttons = Object.keys(KEYBOARD).map(
    (name) => /** @type {HTMLElement} */ (document.querySelector(`[data-key="${name}"]`)),
  );
  #wake;

  /**
   * @param {HTMLElement} screen It takes the focus when a button is pressed.
   * @param {() => void} wake
   */
  constructor(screen, wake) {
    this.#wake = wake;
    this.#buttons.forEach((button, index) => {
      button.onpointerdown = (event) => {
        event.preventDefault();
        screen.focus({ preventScroll: true });
        button.setPointerCapture(event.pointerId);
        this.#set(index, true);
      };
      button.onpointerup = button.onpointercancel = () => this.#set(index, false);
      // A long press would open a phone's menu.
      button.oncontextmenu = (event) => event.preventDefault();
    });
    addEventListener("keydown", (event) => {
      // While Cmd is down, macOS tells of no key that is let go.
      if (event.metaKey) this.#releaseAll();
      const index = this.#indexOf(event);
      if (index < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      // A key that was held before the page opened, as Enter on a link, is no press.
      if (!event.repeat) this.#set(index, true);
    });
    addEventListener("keyup", (event) => {
      const index = this.#indexOf(event);
      if (index >= 0) this.#set(index, false);
    });
    // A key that is let go elsewhere is never heard of again.
    addEventListener("blur", () => this.#releaseAll());
    addEventListener("focusout", () => this.#releaseAll());
  }

  /**
   * The game's key for a key of the keyboard, or -1 if it is not the game's.
   * @param {KeyboardEvent} event
   */
  #indexOf({ key, target }) {
    if (!(target instanceof HTMLElement) || target.matches("textarea, select")) return -1;
    if (target.matches("button, a") && (key === "Enter" || key === " ")) {
      return this.#buttons.indexOf(target);
    }
    return Object.values(KEYBOARD).findIndex((names) => names.includes(key.toLowerCase()));
  }

  #releaseAll() {
    this.#buttons.forEach((_, index) => this.#set(index, false));
  }

  /**
   * @param {number} index
   * @param {boolean} isDown
   */
  #set(index, isDown) {
    const { classList } = this.#buttons[index];
    if (classList.contains("down") === isDown) return;
    classList.toggle("down", isDown);
    this.#changes.push({ index, isDown });
    this.#wake();
  }

  /** Call it when the firmware starts, as it must first see the keys up. */
  restart() {
    this.#changedAt = Infinity;
  }

  /**
   * Passes on the next change, once the last has been seen for long enough. Returns the
   * milliseconds until the firmware should look again.
   * @param {number} seenAt When it last looked.
   */
  advance(seenAt) {
    this.#changedAt = Math.min(this.#changedAt, seenAt);
    if (this.#changes.length === 0) return Infinity;
    const wait = this.#changedAt + SHORTEST_LEVEL_MS - seenAt;
    if (wait > 0) return wait;
    const [{ index, isDown }] = this.#changes.splice(0, 1);
    this.levels[index] = isDown;
    // The time is taken from the next look.
    this.#changedAt = Infinity;
    return 0;
  }
}
