// The judge's panel: a box for cases, one for their answers, and a report between them.

/** It is room for 130 of the largest grids. A line's end counts as one byte. */
const MOST_MEGABYTES = 32;
/** A line's end takes this many in a file of UTF-16. */
const MOST_BYTES_A_CHARACTER = 4;
/** Characters of the answers that are given to a screen reader. */
const SPOKEN = 200;
/** Characters that are quoted on each side of an error. */
const QUOTED = 24;

class Judge {
  #cases = new Box("cases");
  #answers = new Box("answers");
  #progress = element("progress", HTMLProgressElement);
  #report = element("report", HTMLElement);
  #timer = 0;
  #firmware;
  #act;

  /**
   * @param {Firmware} firmware
   * @param {(job: () => void) => void} act Runs a job that changes what is on screen.
   */
  constructor(firmware, act) {
    this.#firmware = firmware;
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
    for (const button of document.querySelectorAll("button[data-sample]")) {
      button.addEventListener("click", () => {
        this.#cases.type(button.getAttribute("data-sample") ?? "");
        this.#send(element("device", HTMLElement));
      });
    }
    element("send", HTMLButtonElement).onclick = () => this.#send();
    element("clear", HTMLButtonElement).onclick = () => {
      this.#stop("");
      this.#cases.type("");
      area.focus();
    };
    area.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#send();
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
      else this.#stop("");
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
    if (!file || !this.#fits(file.size / MOST_BYTES_A_CHARACTER)) return;
    // Unlike `file.text()`, this knows UTF-16 by its byte-order mark.
    const reader = new FileReader();
    reader.onload = () => this.#open(String(reader.result));
    reader.onerror = () => this.#refuse(`cannot read the file: ${reader.error?.message}`);
    reader.readAsText(file);
  }

  /** @param {string} text */
  #open(text) {
    this.#cases.text = text;
    this.#send();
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
    for (const id of ["copied", "answer"]) setText(id, "");
  }

  /**
   * Judges the cases in short turns, so that the game goes on meanwhile.
   * @param {HTMLElement} result What to bring into view if there is no error.
   */
  #send(result = this.#answers.area) {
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
      if (!wantsMore) return this.#finish(answers, result);
      this.#progress.value = 1 - unread.length / total;
      this.#timer = setTimeout(takeTurn);
    };
    this.#timer = setTimeout(takeTurn);
  }

  /** @type {(answers: string, result: HTMLElement) => void} */
  #finish(answers, result) {
    const { exports } = this.#firmware;
    this.#answers.text = answers;
    if (answers) setText("answer", `${answers.length > SPOKEN ? "The answers begin" : "Answers"}: ${answers.slice(0, SPOKEN)}`);
    this.#report.textContent = this.#firmware.textOf(exports.write_report);
    const line = exports.error_line();
    if (line > 0) {
      const [before, after] = this.#cases.putCaret(line, exports.error_column());
      this.#report.append(quote(line, before, after));
      this.#showAsError();
      return;
    }
    this.#act(() => exports.show_last_case(micros()));
    result.scrollIntoView({ block: "nearest" });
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
