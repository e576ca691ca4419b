/** The boot ROM's routines that reboot, and those for flash, which takes its datasheet's typical times. */

const [FLASH, RAM, PAGE, SECTOR] = [0x10000000, 0x20000000, 256, 4096];
const [PROGRAM_NANOS, ERASE_NANOS, NANOS_A_STEP] = [4e5, 45e6, 1e5];
/** Where the routines seem to be. The RP2040's ROM is left blank, and the RP2350's has data. */
const FIRST_ROUTINE = 0x10;
const REBOOT_INTO_BOOTSEL = 2;

/** @typedef {typeof import('./rp2040.mjs') | typeof import('./rp2350.mjs')} Board */

export class Flash {
  isReadable = true;
  isErasing = false;
  busyNanos = 0;
  /** Writes then change nothing. */
  isWornOut = false;
  /** Into BOOTSEL, where the program does not run. */
  hasRebooted = false;

  /** @type {Record<string, (offset: number, second: number, third: number) => void>} By tag. */
  routines = {
    IF: () => {},
    EX: () => void (this.isReadable = false),
    RE: (offset, length) => {
      this.range(offset, length, SECTOR).fill(0xff);
      [this.isErasing, this.busyNanos] = [true, ERASE_NANOS];
    },
    RP: (offset, source, length) => {
      const bytes = this.range(offset, length, PAGE);
      if (source < RAM) throw new Error('the data to write is not in RAM');
      if (!this.isWornOut) bytes.forEach((_, i) => (bytes[i] &= this.board.chip.sram[source - RAM + i]));
      this.busyNanos = PROGRAM_NANOS;
    },
    FC: () => void (this.isReadable = true),
    UB: () => void (this.hasRebooted = true),
    RB: (flags) => void (this.hasRebooted = (flags & 15) === REBOOT_INTO_BOOTSEL),
  };

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @type {(offset: number, length: number, unit: number) => Uint8Array} */
  range(offset, length, unit) {
    if (this.isReadable || offset % unit || length % unit) throw new Error('flash was misused');
    return this.board.chip.flash.subarray(offset, offset + length);
  }

  /** Stands in for the next instruction if it is a routine's, and returns its nanoseconds. */
  step() {
    const { core, registers, romLookup } = this.board;
    const at = core.PC;
    if (this.busyNanos > 0) {
      this.busyNanos -= NANOS_A_STEP;
      return NANOS_A_STEP;
    }
    this.isErasing = false;
    if (at >= FLASH) {
      if (at < RAM && !this.isReadable) throw new Error('code ran from flash during a change');
      return 0;
    }
    const tags = Object.keys(this.routines);
    const code = registers[romLookup.tagRegister];
    const asked = tags.indexOf(String.fromCharCode(code & 0xff, code >> 8));
    const called = this.routines[tags[(at - FIRST_ROUTINE) / 2]];
    if (at === romLookup.address && asked >= 0) registers[0] = FIRST_ROUTINE + 2 * asked + 1;
    else if (called) called(registers[0], registers[1], registers[2]);
    else return 0;
    core.PC = registers[14] & ~1;
    return 1;
  }
}
