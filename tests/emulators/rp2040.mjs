/** An RP2040 for `pico.mjs`: rp2040js, with the boot, faults and reset that it lacks. */

import { Simulator } from 'rp2040js';

const [RAM, BOOT2_IN_RAM] = [0x20000000, 0x20041f00];
const [AIRCR, RESET_REQUEST] = [0xd0c, 0x05fa0004];
const [UDF, HARD_FAULT] = [0xde, 3];
const NANOS_A_CYCLE = 8;

export const { rp2040: chip, clock } = new Simulator();
export const { core } = chip;
export const { registers } = core;
/** @type {number[]} The cycle count, r0 and r1 at each `bkpt`. */
export const marks = [];

/** The ROM's routine that finds the others. `flash.mjs` stands in for it. */
export const romLookup = { address: 0x100, tagRegister: 1 };
chip.bootrom[0x18 / 4] = romLookup.address | 1;

// The emulator raises no hard fault itself: not for `udf`, nor for a write below RAM.
let hasFaulted = false;
chip.onBreak = () => {
  if (chip.readUint16(core.PC - 2) >> 8 !== UDF) {
    marks.push(core.cycles, core.registers[0], core.registers[1]);
  } else {
    [hasFaulted, core.PC] = [true, core.PC - 2];
  }
};
const writeToBus = chip.writeUint32.bind(chip);
chip.writeUint32 = (/** @type {number} */ address, /** @type {number} */ value) => {
  if (address >>> 24 === (RAM - 1) >>> 24) hasFaulted = true;
  else writeToBus(address, value);
};

/** The emulator has no boot ROM, so do its last step: run the second stage from RAM. */
export function boot() {
  chip.sram.set(chip.flash.subarray(0, 256), BOOT2_IN_RAM - RAM);
  core.PC = core.SP = BOOT2_IN_RAM;
  core.LR = 0;
  core.PM = false;
  core.IPSR = core.currentMode = 0;
  core.pendingSystick = false;
  core.enabledInterrupts = 0;
  chip.ppb.systickIntEnable = false;
  chip.sio.spinLock = 0;
}

let wantsReset = false;
const writeToCore = chip.ppb.writeUint32.bind(chip.ppb);
chip.ppb.writeUint32 = (/** @type {number} */ offset, /** @type {number} */ value) => {
  wantsReset ||= offset === AIRCR && (value & RESET_REQUEST) === RESET_REQUEST;
  writeToCore(offset, value);
};

// The flash answers the command for its unique ID, after four bytes of nothing.
const [SSI, DATA, READ_UNIQUE_ID] = [0x18000, 0x60, 0x4b];
const ID_REPLY = [0xff, 0xff, 0xff, 0xff, 0xff, 0xe6, 0x60, 0x58, 0x38, 0x83, 0x0a, 0x1b, 0x2c];
const ssi = chip.peripherals[SSI];
const [readSsi, writeSsi] = [ssi.readUint32.bind(ssi), ssi.writeUint32.bind(ssi)];
/** @type {number[]} */
let reply = [];
ssi.readUint32 = (/** @type {number} */ offset) =>
  (offset === DATA ? reply.shift() : undefined) ?? readSsi(offset);
ssi.writeUint32 = (/** @type {number} */ offset, /** @type {number} */ value) => {
  if (offset === DATA && value === READ_UNIQUE_ID) reply = [...ID_REPLY];
  writeSsi(offset, value);
};

// The emulator would run a handler from a sleep even while interrupts are off.
const checkForInterrupts = core.checkForInterrupts.bind(core);
core.checkForInterrupts = () => !core.PM && checkForInterrupts();

/** A pending interrupt ends a sleep even while interrupts are off, which the emulator misses. */
export const isAsleep = () =>
  core.waiting && !core.pendingSystick && !(core.pendingInterrupts & core.enabledInterrupts);

/** Runs one instruction, and returns its nanoseconds. */
export function step() {
  const cycles = core.executeInstruction();
  if (hasFaulted) {
    if (core.IPSR === HARD_FAULT) throw new Error('locked up: a fault in the fault handler');
    core.exceptionEntry(HARD_FAULT);
    hasFaulted = false;
  }
  if (wantsReset) {
    wantsReset = false;
    boot();
  }
  return cycles * NANOS_A_CYCLE;
}
