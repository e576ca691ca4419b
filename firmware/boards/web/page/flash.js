// The flash: 8 KB, kept in the browser's storage as one character for each byte.

const STORAGE_NAME = "gridfall.flash";
const NOT_SAVING = "This browser refuses to store anything, so your games are not being saved.";

class Flash {
  bytes = new Uint8Array(8192).fill(0xff);
  /** @type {string | null} What was stored when this tab last read or wrote. */
  #known = null;

  /** Takes up what is stored. Tells whether that is news, as after a move in another tab. */
  load() {
    try {
      const stored = localStorage.getItem(STORAGE_NAME);
      if (stored === null || stored === this.#known) return false;
      this.#known = stored;
      this.bytes.set(Array.from(stored.slice(0, this.bytes.length), (c) => c.charCodeAt(0)));
      return true;
    } catch {
      notify(NOT_SAVING);
      return false;
    }
  }

  /**
   * This is stored with the next write, so a tab that only looks changes nothing.
   * @param {number} from
   * @param {number} to
   */
  erase(from, to) {
    this.bytes.fill(0xff, from, to);
  }

  /**
   * Tells whether the bytes were stored.
   * @param {number} offset
   * @param {Uint8Array} bytes
   */
  write(offset, bytes) {
    this.bytes.set(bytes, offset);
    const text = String.fromCharCode(...this.bytes);
    try {
      localStorage.setItem(STORAGE_NAME, text);
      this.#known = text;
      return true;
    } catch {
      notify(NOT_SAVING);
      return false;
    }
  }
}
