// What a key does as it goes down, stays down and comes up, whatever is pressing it.

const ARROWS = ["Up", "Down", "Left", "Right"];

/** These are the boards' times, from `firmware/app/src/keys/debounce.rs`. */
const HOLD_MS = 500;
const FIRST_REPEAT_MS = 300;
const NEXT_REPEAT_MS = 90;

/** @typedef {string | number} Holder A keyboard key's code, or a pointer's id. */

class Keys {
  /** @type {Map<Holder, { key: string, timer: number, givesOnRelease: boolean }>} */
  #held = new Map();

  /** @param {(key: string, isRepeat?: boolean) => void} give Takes a name that `src/lib.rs` knows. */
  constructor(give) {
    this.give = give;
  }

  /** @type {(holder: Holder, key: string) => void} */
  press(holder, key) {
    this.cancel(holder);
    // B gives nothing until it is known to be a tap or a hold, so that it is never both.
    const held = { key, timer: 0, givesOnRelease: key === "B" };
    const hold = () => {
      held.givesOnRelease = false;
      this.give("Menu");
    };
    const repeat = () => {
      held.timer = setTimeout(repeat, NEXT_REPEAT_MS);
      this.give(key, true);
    };
    if (ARROWS.includes(key)) held.timer = setTimeout(repeat, FIRST_REPEAT_MS);
    if (held.givesOnRelease) held.timer = setTimeout(hold, HOLD_MS);
    else this.give(key);
    this.#held.set(holder, held);
    element(`key-${key}`, HTMLElement).classList.add("down");
  }

  /** @param {Holder} holder */
  release(holder) {
    const held = this.#held.get(holder);
    this.cancel(holder);
    if (held?.givesOnRelease) this.give(held.key);
  }

  /** @param {Holder} holder Nothing more comes of its key. */
  cancel(holder) {
    const held = this.#held.get(holder);
    if (!held) return;
    clearTimeout(held.timer);
    this.#held.delete(holder);
    element(`key-${held.key}`, HTMLElement).classList.remove("down");
  }

  cancelAll() {
    for (const holder of this.#held.keys()) this.cancel(holder);
  }

  /** @param {Holder} holder */
  heldBy(holder) {
    return this.#held.get(holder)?.key;
  }
}
