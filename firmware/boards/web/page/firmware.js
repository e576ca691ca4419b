// The WebAssembly module, and the bytes that go to it and come from it.

/**
 * What the files in `src` export. A flag comes back as 0 or 1.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(width: number, height: number, hasColour: boolean) => void} set_display
 * @property {(isDown: boolean, x: number, y: number, now: number) => void} touch
 * @property {(now: number) => void} cancel_touch
 * @property {(isRepeat: boolean, now: number) => void} press
 * @property {() => number} is_showing_case
 * @property {(now: number) => void} leave_case
 * @property {(skipsMotion: boolean, now: number) => void} tick
 * @property {(skipsMotion: boolean, now: number) => number} draw
 * @property {(hasSeed: boolean, seed: number, now: number) => number} follow_link
 * @property {() => void} write_link
 * @property {(isAtStart: boolean) => number} load_save
 * @property {(isAtStart: boolean) => void} load_old_ring
 * @property {() => void} load_nothing
 * @property {() => void} take_save
 * @property {(hasFailed: boolean) => void} set_saving_failed
 * @property {() => void} describe
 * @property {(now: number) => void} begin_text
 * @property {() => number} read_piece
 * @property {(now: number) => void} show_last_case
 * @property {() => void} write_report
 * @property {() => number} error_line
 * @property {() => number} error_column
 */

/** The longest that the firmware runs before the browser has its turn. */
const TURN_MS = 8;

/** The firmware's clock, which is also its source of seeds. It wraps at 32 bits. */
function micros() {
  return ((performance.timeOrigin + performance.now()) * 1000) >>> 0;
}

class Firmware {
  /** It is filled in by `load`. */
  exports = /** @type {Exports} */ ({});
  /** @type {Uint8Array} What the next call will read. The call takes off what it has read. */
  input = new Uint8Array();
  #output = "";

  /** @param {Display} display */
  async load(display) {
    /** @type {(address: number, len: number) => Uint8Array} */
    const bytesAt = (address, len) => new Uint8Array(this.exports.memory.buffer, address, len);
    /** @type {Record<string, (...values: number[]) => unknown>} What `src/page.rs` imports. */
    const page = {
      set_pixel: display.setPixel,
      read_input: (address, len) => {
        const piece = this.input.subarray(0, len);
        bytesAt(address, len).set(piece);
        this.input = this.input.subarray(piece.length);
        return piece.length;
      },
      write_output: (address, len) => (this.#output += String.fromCharCode(...bytesAt(address, len))),
    };
    const module = bytesOf(atob(element("firmware", HTMLScriptElement).text));
    const { instance } = await WebAssembly.instantiate(module, { page });
    this.exports = /** @type {Exports} */ (instance.exports);
  }

  /**
   * What `call` outputs, as one character for each byte.
   * @param {() => void} call
   */
  outputOf(call) {
    this.#output = "";
    call();
    return this.#output;
  }

  /**
   * The same, for output that is text.
   * @param {() => void} call
   */
  textOf(call) {
    return new TextDecoder().decode(bytesOf(this.outputOf(call)));
  }
}

/** @param {string} characters One for each byte. */
function bytesOf(characters) {
  return Uint8Array.from(characters, (character) => character.charCodeAt(0));
}
