// A box for a text of any length. A browser takes seconds to lay out megabytes, and answers no
// key meanwhile, so the box shows only a part of a long text.

const MOST_LINES = 2000;
/** It is room for the largest grid. */
const MOST_CHARACTERS = 260_000;

/**
 * Where the line starts that is `count` lines after the one at `from`, or else the text's end.
 * @param {string} text
 * @param {number} from
 * @param {number} count
 */
function skipLines(text, from, count) {
  let at = from;
  for (let line = 0; line < count && at < text.length; line++) {
    at = text.indexOf("\n", at) + 1 || text.length;
  }
  return at;
}

/** @param {string} text */
function isTooLongToShow(text) {
  return text.length > MOST_CHARACTERS || skipLines(text, 0, MOST_LINES) < text.length;
}

class Box {
  /** @type {string | null} The whole text, while only a part of it is shown. */
  #whole = null;
  #note;
  #isReadOnly;

  /** @param {string} id */
  constructor(id) {
    this.area = element(id, HTMLTextAreaElement);
    this.#note = element(`${id}-cut`, HTMLElement);
    this.#isReadOnly = this.area.readOnly;
  }

  get isCut() {
    return this.#whole !== null;
  }

  get text() {
    return this.#whole ?? this.area.value;
  }

  set text(text) {
    // The box would do this itself, and places in the two must agree.
    const plain = text.replace(/\r\n?/g, "\n");
    this.#whole = isTooLongToShow(plain) ? plain : null;
    this.#note.hidden = !this.isCut;
    this.area.readOnly = this.#isReadOnly || this.isCut;
    this.#show(plain, 0);
  }

  /** @param {string} text Replaces what the box shows as typing would, so that Ctrl-Z undoes it. */
  type(text) {
    if (this.isCut) this.text = "";
    const focused = document.activeElement;
    this.area.focus({ preventScroll: true });
    this.area.select();
    // It is deprecated, but nothing else adds to a box's history.
    document.execCommand(text ? "insertText" : "delete", false, text);
    this.area.scrollTo(0, 0);
    // A phone would leave its keyboard up while the box had the focus.
    this.area.blur();
    if (focused instanceof HTMLButtonElement) focused.focus({ preventScroll: true });
  }

  /**
   * Puts the caret at a place in the text, in view. Returns its line, in two parts at that place.
   * @param {number} line From 1.
   * @param {number} column From 1, in characters.
   */
  putCaret(line, column) {
    const { area, text } = this;
    let start = skipLines(text, 0, line - 1);
    // The parser counts no column for a byte-order mark.
    while (text[start] === "\ufeff") start++;
    let caret = start;
    for (let passed = 1; passed < column && caret < text.length; passed++) {
      caret += (text.codePointAt(caret) ?? 0) > 0xffff ? 2 : 1;
    }
    let first = 0;
    if (this.isCut) {
      first = Math.max(skipLines(text, 0, line - 1 - MOST_LINES / 2), caret - MOST_CHARACTERS / 2);
      this.#show(text, first);
    }
    // A box scrolls to its caret when it gets the focus.
    area.blur();
    area.setSelectionRange(caret - first, caret - first);
    area.focus();
    const after = text.slice(caret, skipLines(text, caret, 1));
    return [text.slice(start, caret), after.replace("\n", "")];
  }

  /**
   * @param {string} text
   * @param {number} first The first character to show.
   */
  #show(text, first) {
    const end = Math.min(skipLines(text, first, MOST_LINES), first + MOST_CHARACTERS);
    this.area.value = text.slice(first, end);
    this.area.scrollTo(0, 0);
  }
}
