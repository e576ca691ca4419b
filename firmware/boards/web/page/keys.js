// The eight keys as the firmware sees them, whatever is pressing them.

/** In the order of `KEYS` in `src/page.rs`. */
const KEYS = ["Up", "Down", "Left", "Right", "A", "B", "X", "Y"];

/** The firmware takes a level that lasts under 10 ms for a bouncing contact. */
const SHORTEST_LEVEL_MS = 12;

class Keys {
  /** What the firmware sees. */
  levels = KEYS.map(() => false);
  /** @type {Map<string | number, string>} The key that each keyboard key or pointer holds down. */
  #held = new Map();
  /** @type {(() => void)[]} The changes and commands that the firmware has yet to see. */
  #queue = [];
  /** The firmware must first see the keys up. */
  #changedAt = Infinity;
  #wake;

  /** @param {() => void} wake */
  constructor(wake) {
    this.#wake = wake;
  }

  /**
   * @param {string | number} holder
   * @param {string | null} key What it holds down from now on, if anything.
   */
  hold(holder, key) {
    if (key) this.#held.set(holder, key);
    else this.#held.delete(holder);
    this.#update();
  }

  /** @param {string | number} holder */
  isHolding(holder) {
    return this.#held.has(holder);
  }

  releaseAll() {
    this.#held.clear();
    this.#update();
  }

  /**
   * Runs `action` once the firmware has seen every key that came before it.
   * @param {() => void} action
   */
  enqueue(action) {
    this.#queue.push(action);
    this.#wake();
  }

  #update() {
    const down = new Set(this.#held.values());
    KEYS.forEach((key, index) => {
      const { classList } = element(`key-${key}`, HTMLElement);
      const isDown = down.has(key);
      if (classList.contains("down") === isDown) return;
      classList.toggle("down", isDown);
      this.enqueue(() => (this.levels[index] = isDown));
    });
  }

  /**
   * Passes on the next change, once the last has been seen for long enough. Returns the
   * milliseconds until the firmware should poll again.
   * @param {number} seenAt When it last polled.
   */
  advance(seenAt) {
    this.#changedAt = Math.min(this.#changedAt, seenAt);
    if (this.#queue.length === 0) return Infinity;
    const wait = this.#changedAt + SHORTEST_LEVEL_MS - seenAt;
    if (wait > 0) return wait;
    this.#queue.shift()?.();
    // The time is taken from the next poll.
    this.#changedAt = Infinity;
    return 0;
  }
}
