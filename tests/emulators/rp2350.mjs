/** An RP2350 for `pico.mjs`: rp2350js and the real boot ROM, with faults, reset and SysTick. */

import { RP2350 } from 'rp2350js';
import { execute } from './m33.mjs';

const HZ = 150e6;
const [IO_BANK0, IO_QSPI] = [0x40028, 0x40030];
const [INTR, PROC0_INTE, PROC0_INTS] = [0x230, 0x248, 0x278];
const [SYSTICK, AIRCR, RESET_REQUEST] = [0xe010, 0xed0c, 0x05fa0004];
const [UDF, HARD_FAULT] = [0xde, 3];
/** Isolated, with its input off and a pull-down. */
const PAD_AT_POWER_ON = 0x116;

export const chip = new RP2350({ coreArch: 'arm' });
export const { clock, armCore0: core } = chip;
export const registers = core.regs.r;
/** @type {number[]} None: the cycle benchmark is the RP2040's. */
export const marks = [];
/** The ROM's routine that finds the others. `flash.mjs` answers for those that it has. */
export const romLookup = { address: chip.readUint16(0x16) & ~1, tagRegister: 0 };
const ppb = /** @type {import('rp2350js').RPPPB2350} */ (chip.ppb);
const system = core.ppb();

chip.clkSys = chip.clkPeri = system.systickTimer.frequency = HZ;
chip.gpio.forEach((pin) => (pin.padValue = PAD_AT_POWER_ON));
chip.peripherals[IO_QSPI].readUint32 = () => 0;

/** The emulator has SysTick's registers 16 bytes too high. */
const moved = (/** @type {number} */ at) => ((at & ~15) === SYSTICK ? at + 16 : at);
const [read, write] = [ppb.readUint32ViaCore.bind(ppb), ppb.writeUint32ViaCore.bind(ppb)];
let wantsReset = false;
/** @type {typeof read} */
ppb.readUint32ViaCore = (offset, index) => read(moved(offset), index);
/** @type {typeof write} */
ppb.writeUint32ViaCore = (offset, value, index) => {
  wantsReset ||= offset === AIRCR && (value & RESET_REQUEST) === RESET_REQUEST;
  write(moved(offset), value, index);
};

// The emulator misplaces the pins' interrupt registers, which have four bits for each pin.
const pins = chip.peripherals[IO_BANK0];
const [readPins, writePins] = [pins.readUint32.bind(pins), pins.writeUint32.bind(pins)];
/** @type {(offset: number, first: number) => typeof chip.gpio} The pins of a word, if any. */
const eight = (offset, first) =>
  offset >= first && offset < first + 24 ? chip.gpio.slice(2 * (offset - first)).slice(0, 8) : [];
pins.readUint32 = (/** @type {number} */ offset) => {
  const status = eight(offset, PROC0_INTS).map((pin) => pin.irqStatus & pin.irqEnableMask);
  const nibbles = [...status, ...eight(offset, PROC0_INTE).map((pin) => pin.irqEnableMask)];
  return offset < INTR ? readPins(offset) : nibbles.reduceRight((word, bits) => 16 * word + bits, 0);
};
pins.writeUint32 = (/** @type {number} */ offset, /** @type {number} */ value) => {
  if (offset < INTR) writePins(offset, value);
  eight(offset, INTR).forEach((pin, i) => pin.updateIRQValue((value >> (4 * i)) & 15));
  eight(offset, PROC0_INTE).forEach((pin, i) => (pin.irqEnableMask = (value >> (4 * i)) & 15));
};

let hasFaulted = false;
core.onBreak = () => {
  hasFaulted = chip.readUint16(core.currentInstrAddr) >> 8 === UDF;
};

/** Resets the processor alone, as a request through AIRCR does, into the boot ROM. */
export function boot() {
  Object.assign(system, { vtor: 0, pendingSystick: false, systickIntEnable: false });
  system.nvicEnabled.fill(0);
  core.reset();
}

// A line that is high ends a sleep, even while interrupts are off or after it was unpended.
let lines = 0;
const setInterrupt = chip.setInterrupt.bind(chip);
chip.setInterrupt = (/** @type {number} */ number, /** @type {boolean} */ isHigh) => {
  if (number < 32) lines = isHigh ? lines | (1 << number) : lines & ~(1 << number);
  setInterrupt(number, isHigh);
};

export const isAsleep = () =>
  core.waiting && !system.pendingSystick && !(lines & system.nvicEnabled[0]);

/** The emulator tests the stack's limit only as it enters an exception, and then enters none. */
function hardFault() {
  const { regs } = core;
  if (regs.ipsr === HARD_FAULT) throw new Error('locked up: a fault in the fault handler');
  const limit = regs.msplim;
  regs.msplim = 0;
  core.exceptionEntry(HARD_FAULT);
  regs.msplim = limit;
  regs.sp = Math.max(regs.sp, limit);
}

/** Runs one instruction, and returns its nanoseconds. */
export function step() {
  const cycles = execute(core);
  if (hasFaulted || core.regs.sp < core.regs.msplim) hardFault();
  if (wantsReset) boot();
  hasFaulted = wantsReset = false;
  return (cycles * 1e9) / HZ;
}
