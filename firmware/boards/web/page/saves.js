// The save, in the browser's storage as one character for each byte. All tabs share it.

const SAVE_KEY = "gridfall.save";
/** Earlier releases saved in the image of a flash. It is never written. */
const OLD_RING_KEY = "gridfall.flash";

const REFUSED = "The browser refuses storage, so your games are not being saved.";
const DAMAGED = "The stored save is damaged, so your games are not being saved.";

class Saves {
  #firmware;
  #isAtStart = true;
  /** @type {string | null | undefined} What was stored at the last reading. */
  #stored;
  /** @type {string | null | undefined} A damaged value that the player has agreed to replace. */
  #mayReplace;

  /** @param {Firmware} firmware */
  constructor(firmware) {
    this.#firmware = firmware;
  }

  allowReplacing() {
    this.#mayReplace = this.#stored;
  }

  /**
   * Runs a job that may act on the player's input. Another tab's changes are merged before it,
   * and this tab's are stored straight after, so neither loses the other's.
   * @param {() => void} job
   */
  around(job) {
    const { exports } = this.#firmware;
    let problem = this.#read();
    this.#isAtStart = false;
    job();
    if (!problem) {
      const save = this.#firmware.outputOf(exports.take_save);
      if (!save) return;
      problem = writeStorage(SAVE_KEY, save) ? "" : REFUSED;
    }
    // Each report puts the next try off for longer, and "Replace" must not have to wait for that.
    const replace = element("replace", HTMLElement);
    if (problem === DAMAGED && !replace.hidden) return;
    exports.set_saving_failed(problem !== "");
    setText("saving", problem);
    replace.hidden = problem !== DAMAGED;
  }

  /** Gives the firmware what is stored. Returns the problem, if there is one. */
  #read() {
    const firmware = this.#firmware;
    const stored = readStorage(SAVE_KEY);
    if (stored === undefined) return REFUSED;
    const isFirstReading = this.#stored === undefined;
    this.#stored = stored;
    if (stored !== null && stored !== this.#mayReplace) {
      firmware.input = bytesOf(stored);
      return firmware.exports.load_save(this.#isAtStart) ? "" : DAMAGED;
    }
    const oldRing = isFirstReading && readStorage(OLD_RING_KEY);
    if (oldRing) {
      firmware.input = bytesOf(oldRing);
      firmware.exports.load_old_ring(this.#isAtStart);
    } else {
      firmware.exports.load_nothing();
    }
    return "";
  }
}
