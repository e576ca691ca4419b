// Wires the firmware to the page, and runs its loop.

/**
 * What `src/lib.rs` exports.
 * @typedef {object} Firmware
 * @property {WebAssembly.Memory} memory
 * @property {(width: number, height: number, hasColour: boolean, resumes: boolean, now: number) => void} start
 * @property {(hasSeed: boolean, seed: number, now: number) => boolean} follow_link
 * @property {(isDown: boolean, x: number, y: number, now: number) => void} touch
 * @property {(now: number) => number} poll
 */

/** The longest that the firmware runs before the browser has its turn. */
const TURN_MS = 8;
const LARGEST_SEED = 2 ** 32 - 1;

const link = new URLSearchParams(location.search);
const chooser = element("display", HTMLSelectElement);
const display = new Display();
const keys = new Keys(display.canvas, () => wakeIn(0));
const judge = new Judge(display.canvas, () => wakeIn(0));
const flash = new Flash();
/** @type {Firmware | undefined} */
let firmware;
let timer = 0;
/** A tab that opens in the background follows its link when it is first shown. */
let hasLinkToFollow = link.has("mode") || link.has("seed");

/**
 * The firmware's clock, which is also its source of seeds. It wraps at 32 bits.
 * @param {number} ms
 */
function micros(ms = performance.now()) {
  return ((performance.timeOrigin + ms) * 1000) >>> 0;
}

/** @type {(address: number, len: number) => Uint8Array} */
function bytesAt(address, len) {
  if (!firmware) throw new Error("the firmware has not started");
  return new Uint8Array(firmware.memory.buffer, address, len);
}

/** @type {Record<string, (...values: number[]) => unknown>} What `src/hardware.rs` imports. */
const page = {
  set_pixel: display.setPixel,
  is_key_down: (index) => keys.levels[index],
  has_line_reopened: () => judge.hasReopened(),
  read_line: (address, len) => judge.read(bytesAt(address, len)),
  write_line: (address, len) => judge.write(bytesAt(address, len)),
  flash_size: () => flash.bytes.length,
  read_flash: (offset, address, len) =>
    bytesAt(address, len).set(flash.bytes.subarray(offset, offset + len)),
  write_flash: (offset, address, len) => flash.write(offset, bytesAt(address, len)),
  erase_flash: (from, to) => flash.erase(from, to),
  is_mode_in_link: (address, len) => {
    const name = new TextDecoder().decode(bytesAt(address, len));
    return name.toLowerCase() === (link.get("mode") ?? "classic").toLowerCase();
  },
};

/** @param {number} ms */
function wakeIn(ms) {
  clearTimeout(timer);
  if (ms < Infinity && !document.hidden) timer = setTimeout(run, Math.ceil(ms));
}

/** @param {{ resumes: boolean }} options */
function start({ resumes }) {
  const [size, mono] = chooser.value.split(" ");
  const [width, height] = size.split("x").map(Number);
  display.resize(width, height);
  keys.restart();
  firmware?.start(width, height, !mono, resumes, micros());
  wakeIn(0);
}

/**
 * Tabs share one set of games. This one starts again from any that another has saved. It
 * stays at the title, because resuming would be news for the other tab in turn.
 */
function catchUp() {
  if (flash.load()) start({ resumes: false });
}

function run() {
  if (!firmware) return;
  catchUp();
  if (hasLinkToFollow) followLink();
  const end = performance.now() + TURN_MS;
  let wait = 0;
  for (let now = performance.now(); wait === 0 && now < end; now = performance.now()) {
    wait = Math.min(firmware.poll(micros(now)) / 1000, keys.advance(now));
  }
  display.flush();
  wakeIn(wait);
}

function followLink() {
  hasLinkToFollow = false;
  const seed = link.get("seed");
  if (seed !== null && !(/^\d+$/.test(seed) && Number(seed) <= LARGEST_SEED)) {
    notify(`The link's seed is not a whole number from 0 to ${LARGEST_SEED}.`);
  } else if (!firmware?.follow_link(seed !== null, Number(seed), micros())) {
    notify("The link's mode is not one of those on the title page.");
  }
}

async function boot() {
  const base64 = element("firmware", HTMLScriptElement).text;
  const module = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const { instance } = await WebAssembly.instantiate(module, { page });
  firmware = /** @type {Firmware} */ (instance.exports);
  flash.load();
  start({ resumes: false });

  chooser.onchange = () => start({ resumes: true });
  display.listen((isDown, x, y) => {
    catchUp();
    firmware?.touch(isDown, x, y, micros());
    wakeIn(0);
  });
  addEventListener("storage", () => wakeIn(0));
  document.addEventListener("visibilitychange", () => {
    // A move that is not yet saved must be, before the tab stops or closes.
    if (document.hidden) run();
    else wakeIn(0);
  });
}

boot().catch((error) => notify(`The game could not start: ${error}`));
