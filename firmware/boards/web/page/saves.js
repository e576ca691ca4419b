// The save, in the browser's storage as one character for each byte. All tabs share it.

const SAVE_KEY = "gridfall.save";
/** Earlier releases saved in the image of a flash. It is never written. */
const OLD_RING_KEY = "gridfall.flash";
/** Nothing tells a page that storage works again, so it tries this often. */
const RETRY_MS = 2000;

const SAVING_PROBLEMS = {
  refused: "The browser refuses storage, so your games are not being saved.",
  damaged: "The stored save is damaged, so your games are not being saved.",
};

class Saves {
  #firmware;
  /** @type {"refused" | "damaged" | null} Why what is stored could not be loaded. */
  #readProblem = null;
  #hasWriteFailed = false;
  #isAtStart = true;
  #hasReadOldRing = false;
  /** @type {string | null} A damaged value that the player has agreed to replace. */
  #mayReplace = null;
  /** @type {string | null} What was stored at the last reading. */
  #stored = null;

  /**
   * @param {Firmware} firmware
   * @param {() => void} onReplace
   */
  constructor(firmware, onReplace) {
    this.#firmware = firmware;
    element("replace", HTMLButtonElement).onclick = () => {
      this.#mayReplace = this.#stored;
      onReplace();
    };
  }

  /**
   * Runs a job that may act on the player's input. Another tab's changes are merged before it,
   * and this tab's are stored straight after, so neither loses the other's.
   * @param {() => void} job
   */
  around(job) {
    this.#load();
    job();
    this.#store();
    const problem = this.#readProblem ?? (this.#hasWriteFailed ? "refused" : null);
    this.#firmware.exports.set_saving_failed(problem !== null);
    setText("saving", problem ? SAVING_PROBLEMS[problem] : "");
    element("replace", HTMLElement).hidden = problem !== "damaged";
  }

  /** The milliseconds until `around` should be called again. */
  wait() {
    return this.#readProblem === "refused" || this.#hasWriteFailed ? RETRY_MS : Infinity;
  }

  #load() {
    const firmware = this.#firmware;
    const isAtStart = this.#isAtStart;
    this.#isAtStart = false;
    let oldRing = null;
    try {
      this.#stored = localStorage.getItem(SAVE_KEY);
      if (!this.#hasReadOldRing) oldRing = localStorage.getItem(OLD_RING_KEY);
    } catch {
      this.#readProblem = "refused";
      return;
    }
    this.#hasReadOldRing = true;
    this.#readProblem = null;
    if (this.#stored !== null) {
      firmware.input = bytesOf(this.#stored);
      const isWhole = firmware.exports.load_save(isAtStart);
      if (!isWhole && this.#stored !== this.#mayReplace) this.#readProblem = "damaged";
    } else if (oldRing !== null) {
      firmware.input = bytesOf(oldRing);
      firmware.exports.load_old_ring(isAtStart);
    }
  }

  #store() {
    if (this.#readProblem) return;
    const save = this.#firmware.outputOf(this.#firmware.exports.take_save);
    this.#hasWriteFailed = false;
    try {
      if (save) localStorage.setItem(SAVE_KEY, save);
    } catch {
      this.#hasWriteFailed = true;
    }
  }
}
