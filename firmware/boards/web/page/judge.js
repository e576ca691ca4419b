// The judge's panel: a box for cases, one for their answers, and a report between them.

/** It is room for fifteen of the largest grids. */
const MOST_MEGABYTES = 4;
/** Characters that are quoted on each side of an error. */
const QUOTED = 24;

class Judge {
  #cases = new Box("cases");
  #answers = new Box("answers");
  #progress = element("progress", HTMLProgressElement);
  #report = element("report", HTMLElement);
  #timer = 0;
  #firmware;
  #display;
  #act;

  /**
   * @param {Firmware} firmware
   * @param {Display} display
   * @param {(job: () => void) => void} act Runs a job that changes what is on screen.
   */
  constructor(firmware, display, act) {
    this.#firmware = firmware;
    this.#display = display;
    this.#act = act;
    this.#listenForText();
    this.#listenForFiles();
    element("copy", HTMLButtonElement).onclick = async () => {
      const isCopied = await copyToClipboard(this.#answers.text);
      if (!isCopied) this.#answers.area.select();
      setText("copied", isCopied ? "Copied." : "The browser refuses to copy. Copy from the box.");
    };
  }

  #listenForText() {
    const { area } = this.#cases;
    const send = () => {
      this.#display.focus();
      this.#send();
    };
    for (const button of document.querySelectorAll("button")) {
      const { sample } = button.dataset;
      if (sample) button.onclick = () => this.#open(sample);
    }
    element("send", HTMLButtonElement).onclick = send;
    element("clear", HTMLButtonElement).onclick = () => {
      this.#stop("");
      this.#fill("");
      area.focus();
    };
    area.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      send();
    };
    area.onpaste = (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      const { value, selectionStart, selectionEnd } = area;
      const joined = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
      if (!this.#cases.isCut && !isTooLongToShow(joined)) return;
      event.preventDefault();
      this.#open(this.#cases.isCut ? pasted : joined);
    };
    area.oninput = (event) => {
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") this.#send();
    };
  }

  #listenForFiles() {
    const chooser = element("file", HTMLInputElement);
    element("open", HTMLButtonElement).onclick = () => chooser.click();
    chooser.onchange = () => {
      this.#openFile(chooser.files?.[0]);
      // So that the same file can be opened again.
      chooser.value = "";
    };
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
      const files = event.dataTransfer?.files ?? [];
      if (files.length === 0) return;
      event.preventDefault();
      if (files.length === 1) this.#openFile(files[0]);
      else this.#refuse("drop one file at a time");
    });
  }

  /** @param {File | undefined} file */
  #openFile(file) {
    if (!file || !this.#fits(file.size)) return;
    // Unlike `file.text()`, this knows UTF-16 by its byte-order mark.
    const reader = new FileReader();
    reader.onload = () => this.#open(String(reader.result));
    reader.onerror = () => this.#refuse(`cannot read the file: ${reader.error?.message}`);
    reader.readAsText(file);
  }

  /** @param {string} text */
  #open(text) {
    if (!this.#fits(text.length)) return;
    this.#fill(text);
    this.#display.focus();
    this.#send();
  }

  /** @param {string} text */
  #fill(text) {
    this.#cases.text = text;
    this.#cases.area.readOnly = this.#cases.isCut;
  }

  /** @param {number} size */
  #fits(size) {
    const fits = size <= MOST_MEGABYTES * 2 ** 20;
    if (!fits) this.#refuse(`this page takes up to ${MOST_MEGABYTES} MB; use the command for more`);
    return fits;
  }

  /** @param {string} cause */
  #refuse(cause) {
    this.#stop(`error: ${cause}`);
    this.#showAsError();
  }

  /**
   * Drops any text that is being judged, and the last answers.
   * @param {string} report
   */
  #stop(report) {
    clearTimeout(this.#timer);
    this.#progress.hidden = true;
    this.#answers.text = "";
    this.#report.textContent = report;
    this.#report.classList.remove("error");
    setText("copied", "");
  }

  /** Judges the cases in short turns, so that the game goes on meanwhile. */
  #send() {
    const firmware = this.#firmware;
    if (!this.#fits(this.#cases.text.length)) return;
    this.#stop("");
    this.#act(() => firmware.exports.begin_text(micros()));
    let unread = /** @type {Uint8Array} */ (new TextEncoder().encode(this.#cases.text));
    const total = unread.length;
    let answers = "";
    const takeTurn = () => {
      const end = performance.now() + TURN_MS;
      let wantsMore = true;
      firmware.input = unread;
      answers += firmware.outputOf(() => {
        do wantsMore = Boolean(firmware.exports.read_piece());
        while (wantsMore && performance.now() < end);
      });
      unread = firmware.input;
      this.#progress.hidden = !wantsMore;
      if (!wantsMore) return this.#finish(answers);
      this.#progress.value = 1 - unread.length / total;
      this.#timer = setTimeout(takeTurn);
    };
    this.#timer = setTimeout(takeTurn);
  }

  /** @param {string} answers */
  #finish(answers) {
    const { exports } = this.#firmware;
    this.#answers.text = answers;
    this.#report.textContent = this.#firmware.textOf(exports.write_report);
    const line = exports.error_line();
    if (line > 0) {
      const [before, after] = this.#cases.putCaret(line, exports.error_column());
      this.#report.append(quote(line, before, after));
      this.#showAsError();
      return;
    }
    let hasCase = false;
    this.#act(() => (hasCase = Boolean(exports.show_last_case(micros()))));
    if (hasCase) this.#display.reveal();
  }

  #showAsError() {
    this.#report.classList.add("error");
    this.#report.scrollIntoView({ block: "nearest" });
  }
}

/**
 * A line of the cases, with the first character of `after` marked.
 * @param {number} line
 * @param {string} before
 * @param {string} after
 */
function quote(line, before, after) {
  /** @param {string} text */
  const printable = (text) => text.replace(/\p{C}/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`);
  const [marked = " ", ...rest] = after.slice(0, QUOTED);
  const head = (before.length > QUOTED ? "..." : "") + before.slice(-QUOTED);
  const tail = rest.join("") + (after.length > QUOTED ? "..." : "");
  const mark = Object.assign(document.createElement("mark"), { textContent: printable(marked) });
  const code = document.createElement("code");
  code.append(`${line} | ${printable(head)}`, mark, printable(tail));
  return code;
}
