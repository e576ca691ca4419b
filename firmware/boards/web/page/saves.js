// The save, in the browser's storage as one character for each byte. All tabs share it.

const SAVE_KEY = "gridfall.save";
/** Earlier releases saved in the image of a flash. It is never written. */
const OLD_RING_KEY = "gridfall.flash";

const SAVING_PROBLEMS = {
  refused: "The browser refuses storage, so your games are not being saved.",
  damaged: "The stored save is damaged, so your games are not being saved.",
};

class Saves {
  #firmware;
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
    const { exports } = this.#firmware;
    const readProblem = this.#read();
    job();
    const save = readProblem ? "" : this.#firmware.outputOf(exports.take_save);
    if (!readProblem && !save) return;
    const problem = readProblem ?? this.#write(save);
    exports.set_saving_failed(problem !== null);
    setText("saving", problem ? SAVING_PROBLEMS[problem] : "");
    element("replace", HTMLElement).hidden = problem !== "damaged";
  }

  /** @returns {"refused" | "damaged" | null} */
  #read() {
    const firmware = this.#firmware;
    const isAtStart = this.#isAtStart;
    this.#isAtStart = false;
    let oldRing = null;
    try {
      this.#stored = localStorage.getItem(SAVE_KEY);
      if (!this.#hasReadOldRing) oldRing = localStorage.getItem(OLD_RING_KEY);
    } catch {
      return "refused";
    }
    this.#hasReadOldRing = true;
    if (this.#stored !== null && this.#stored !== this.#mayReplace) {
      firmware.input = bytesOf(this.#stored);
      return firmware.exports.load_save(isAtStart) ? null : "damaged";
    }
    if (oldRing === null) {
      firmware.exports.load_nothing();
    } else {
      firmware.input = bytesOf(oldRing);
      firmware.exports.load_old_ring(isAtStart);
    }
    return null;
  }

  /**
   * @param {string} save
   * @returns {"refused" | null}
   */
  #write(save) {
    try {
      localStorage.setItem(SAVE_KEY, save);
      return null;
    } catch {
      return "refused";
    }
  }
}
