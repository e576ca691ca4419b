/** An ST7789 with 240x240 pixels of glass, rebuilt from the bytes sent to it. */

const SIDE = 240;
const [SLPIN, SLPOUT, INVON, DISPON] = [0x10, 0x11, 0x21, 0x29];
const [CASET, RASET, RAMWR, MADCTL, COLMOD] = [0x2a, 0x2b, 0x2c, 0x36, 0x3a];
/** Columns mirrored and axes exchanged, in RGB order: the keys are on the right. */
const KEYS_ON_THE_RIGHT = 0x60;
/** The commands for voltages and gamma, and how many values the datasheet gives each. */
const TUNING = [[0xb7, 1], [0xbb, 1], [0xc3, 1], [0xd0, 2], [0xe0, 14], [0xe1, 14]];
/** A cold controller is reported to lose these if they come soon after Sleep Out. */
const LOST_WHILE_WAKING = [MADCTL, INVON, COLMOD];
const WAKING_NANOS = 120e6;

export class Panel {
  pixels = new Uint16Array(SIDE * SIDE);
  /** Pixels written so far. */
  written = 0;
  /** @type {Map<number, number[]>} The last arguments of each command seen. */
  #arguments = new Map();
  #command = 0;
  #window = { left: 0, right: 0, x: 0, y: 0 };
  /** @type {number | undefined} */
  #highByte;
  #clock;
  /** When the last Sleep Out came. */
  #wokenAt = 0;

  /** @param {{ nanos: number }} clock */
  constructor(clock) {
    this.#clock = clock;
  }

  /** Whether it is set up to show `pixels` as they are. */
  get isReady() {
    const first = (/** @type {number} */ command) => this.#arguments.get(command)?.[0] ?? 0;
    const isOn = [SLPOUT, INVON, DISPON].every((command) => this.#arguments.has(command));
    const isTuned = TUNING.every(([command, n]) => this.#arguments.get(command)?.length === n);
    return isOn && isTuned && first(MADCTL) === KEYS_ON_THE_RIGHT && (first(COLMOD) & 7) === 5;
  }

  get isAsleep() {
    return !this.#arguments.has(SLPOUT);
  }

  /** @param {number} byte */
  command(byte) {
    if (byte === SLPIN) this.#arguments.delete(SLPOUT);
    this.#command = byte;
    this.#arguments.set(byte, []);
    if (byte === SLPOUT) this.#wokenAt = this.#clock.nanos;
    const isWaking = this.#clock.nanos - this.#wokenAt < WAKING_NANOS;
    if (isWaking && LOST_WHILE_WAKING.includes(byte)) this.#arguments.delete(byte);
    if (byte === RAMWR) {
      const [left, right] = this.#range(CASET);
      this.#window = { left, right, x: left, y: this.#range(RASET)[0] };
      this.#highByte = undefined;
    }
  }

  /** @param {number} byte */
  data(byte) {
    if (this.#command !== RAMWR) {
      this.#arguments.get(this.#command)?.push(byte);
    } else if (this.#highByte === undefined) {
      this.#highByte = byte;
    } else {
      const at = this.#window;
      if (at.x >= SIDE || at.y >= SIDE) throw new Error(`drew outside, at ${at.x}, ${at.y}`);
      this.pixels[at.y * SIDE + at.x] = (this.#highByte << 8) | byte;
      this.#highByte = undefined;
      this.written++;
      if (at.x++ === at.right) [at.x, at.y] = [at.left, at.y + 1];
    }
  }

  /**
   * @param {number} command
   * @returns {[number, number]}
   */
  #range(command) {
    const [a, b, c, d] = this.#arguments.get(command) ?? [];
    return [(a << 8) | b, (c << 8) | d];
  }
}
