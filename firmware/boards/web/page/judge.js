// The serial line: a box for what is sent, and one for what comes back.

/** Ends a case whose last line has no end, and reports one that is cut short. */
const CTRL_D = "\x04";
/** A box of text is too slow with more. It is room for fifteen of the largest grids. */
const MOST_MEGABYTES = 4;

class Judge {
  #cases = element("cases", HTMLTextAreaElement);
  #answers = element("answers", HTMLTextAreaElement);
  #unread = new Uint8Array();
  #hasReopened = false;
  #decoder = new TextDecoder();
  #answer = "";
  #isShown = true;
  #wake;

  /**
   * @param {HTMLElement} screen It takes the focus, so that a board can be played at once.
   * @param {() => void} wake
   */
  constructor(screen, wake) {
    this.#wake = wake;
    /** @param {string} text */
    const fillAndSend = (text) => {
      this.#cases.value = text;
      this.#send();
      screen.focus({ preventScroll: true });
    };
    for (const button of document.querySelectorAll("button")) {
      const { sample } = button.dataset;
      if (sample) button.onclick = () => fillAndSend(sample);
    }

    const chooser = element("file", HTMLInputElement);
    element("open", HTMLButtonElement).onclick = () => chooser.click();
    chooser.onchange = () => {
      const file = chooser.files?.[0];
      if (file && this.#fits(file.size)) {
        // Unlike `file.text()`, this knows UTF-16 by its byte-order mark.
        const reader = new FileReader();
        reader.onload = () => fillAndSend(String(reader.result));
        reader.onerror = () => this.#refuse(`cannot read the file: ${reader.error?.message}`);
        reader.readAsText(file);
      }
      // So that the same file can be opened again.
      chooser.value = "";
    };

    element("send", HTMLButtonElement).onclick = () => this.#send();
    this.#cases.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.#send();
    };
    this.#cases.oninput = (event) => {
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") this.#send();
    };
    element("copy", HTMLButtonElement).onclick = () => {
      this.#answers.select();
      navigator.clipboard.writeText(this.#answer);
    };
  }

  /** Each sending is a new connection, so nothing is left over from a bad case. */
  #send() {
    if (!this.#fits(this.#cases.value.length)) return;
    this.#open(this.#cases.value + CTRL_D, "");
  }

  /** @param {number} size */
  #fits(size) {
    const fits = size <= MOST_MEGABYTES * 2 ** 20;
    if (!fits) this.#refuse(`this page takes up to ${MOST_MEGABYTES} MB; use the command for more`);
    return fits;
  }

  /** @param {string} cause */
  #refuse(cause) {
    this.#open("", `error: ${cause}\n`);
  }

  /**
   * @param {string} toSend
   * @param {string} answer
   */
  #open(toSend, answer) {
    this.#unread = new TextEncoder().encode(toSend);
    this.#hasReopened = true;
    this.#answer = answer;
    this.#isShown = false;
    this.#wake();
  }

  hasReopened() {
    const hasReopened = this.#hasReopened;
    this.#hasReopened = false;
    return hasReopened;
  }

  /**
   * Fills `packet` as far as it can, and returns how far that is.
   * @param {Uint8Array} packet
   */
  read(packet) {
    const bytes = this.#unread.subarray(0, packet.length);
    packet.set(bytes);
    this.#unread = this.#unread.subarray(bytes.length);
    return bytes.length;
  }

  /** @param {Uint8Array} bytes No bytes mean that all so far has been answered. */
  write(bytes) {
    if (bytes.length > 0) {
      this.#answer += this.#decoder.decode(bytes, { stream: true });
      this.#isShown = false;
    } else if (!this.#isShown) {
      this.#isShown = true;
      this.#answers.value = this.#answer;
      // An error is the last line, and is brought into view.
      const hasError = this.#answer.includes("error: ");
      this.#answers.classList.toggle("error", hasError);
      this.#answers.scrollTop = hasError ? this.#answers.scrollHeight : 0;
    }
  }
}
