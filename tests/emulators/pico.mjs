/**
 * A Pico with a Pico-LCD-1.3, driven a line at a time: `node pico.mjs IMAGE.uf2`.
 * Each line of input is one of `commands` and its numbers, and gets one line back.
 */

import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { ConsoleLogger, GPIOPinState, LogLevel, Simulator } from 'rp2040js';
import { Panel } from './panel.mjs';

const [FLASH, RAM, BOOT2_IN_RAM] = [0x10000000, 0x20000000, 0x20041f00];
const [DC, CS, BACKLIGHT] = [8, 9, 13];
const [AIRCR, RESET_REQUEST] = [0xd0c, 0x05fa0004];
const [UDF, HARD_FAULT] = [0xde, 3];
const NANOS_A_CYCLE = 8;

const { rp2040: chip, clock } = new Simulator();
const { core } = chip;
const panel = new Panel();
/** @type {Set<number>} */
const pressed = new Set();
const counts = { asleep: 0, lastByte: 0 };
/** @type {number[]} The cycle count, r0 and r1 at each `bkpt`. */
const marks = [];

chip.logger = new ConsoleLogger(LogLevel.Error, true);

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

const uf2 = readFileSync(process.argv[2]);
for (let block = 0; block < uf2.length; block += 512) {
  const [address, size] = [uf2.readUInt32LE(block + 12), uf2.readUInt32LE(block + 16)];
  chip.flash.set(uf2.subarray(block + 32, block + 32 + size), address - FLASH);
}

/** The emulator has no boot ROM, so do its last step: run the second stage from RAM. */
function boot() {
  chip.sram.set(chip.flash.subarray(0, 256), BOOT2_IN_RAM - RAM);
  core.PC = core.SP = BOOT2_IN_RAM;
  core.LR = 0;
  core.PM = false;
  core.IPSR = core.currentMode = 0;
  core.pendingSystick = false;
  chip.ppb.systickIntEnable = false;
  chip.sio.spinLock = 0;
}

let wantsReset = false;
const writeToCore = chip.ppb.writeUint32.bind(chip.ppb);
chip.ppb.writeUint32 = (/** @type {number} */ offset, /** @type {number} */ value) => {
  wantsReset ||= offset === AIRCR && (value & RESET_REQUEST) === RESET_REQUEST;
  writeToCore(offset, value);
};

// A byte takes its time on the wire, and the panel reads DC and CS as it ends.
const spi = chip.spi[1];
let onTheWire = 0;
const sent = clock.createAlarm(() => {
  if (chip.gpio[CS].value === GPIOPinState.Low && spi.spiMode === 0) {
    if (chip.gpio[DC].value === GPIOPinState.High) panel.data(onTheWire);
    else panel.command(onTheWire);
  }
  counts.lastByte = clock.nanos;
  spi.completeTransmit(0);
});
spi.onTransmit = (/** @type {number} */ byte) => {
  onTheWire = byte;
  sent.schedule(8e9 / spi.clockFrequency);
};

/** The emulator has no pull-ups. A pin that is not given one here reads as pressed. */
function pullUp() {
  chip.gpio.forEach((pin, number) => {
    pin.setInputValue(pin.value === GPIOPinState.InputPullUp && !pressed.has(number));
  });
}

/** @param {number} end */
function runUntil(end) {
  while (clock.nanos < end) {
    if (core.waiting && !core.pendingSystick) {
      const nap = Math.min(clock.nanosToNextAlarm || Infinity, end - clock.nanos);
      counts.asleep += nap;
      clock.tick(nap);
    } else {
      core.waiting = false;
      clock.tick(core.executeInstruction() * NANOS_A_CYCLE);
    }
    if (hasFaulted) {
      if (core.IPSR === HARD_FAULT) throw new Error('locked up: a fault in the fault handler');
      core.exceptionEntry(HARD_FAULT);
      hasFaulted = false;
    }
    if (wantsReset) {
      wantsReset = false;
      boot();
    }
  }
}

/** @param {Uint8Array | Uint16Array} array */
const hex = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength).toString('hex');

/** @type {Record<string, (...numbers: number[]) => string | void>} */
const commands = {
  run(millis) {
    for (let i = 0; i < millis; i++) {
      pullUp();
      runUntil(clock.nanos + 1e6);
    }
  },
  key(pin, isDown) {
    if (isDown) pressed.add(pin);
    else pressed.delete(pin);
  },
  counts() {
    const nanos = [clock.nanos, counts.asleep, counts.lastByte];
    return [...nanos.map(Math.round), panel.written].join(' ');
  },
  screen() {
    const isLit = panel.isReady && chip.gpio[BACKLIGHT].value === GPIOPinState.High;
    return hex(isLit ? panel.pixels : panel.pixels.map(() => 0));
  },
  read: (address, length) => hex(chip.sram.subarray(address - RAM, address - RAM + length)),
  write: (address, word) => chip.writeUint32(address, word),
  call(address, until, ...args) {
    core.registers.set(args);
    core.PC = address & ~1;
    core.waiting = false;
    const end = clock.nanos + 1e8;
    while (core.PC !== (until & ~1)) {
      if (clock.nanos > end) throw new Error('the call did not get there');
      runUntil(clock.nanos + 1);
    }
  },
  marks: () => marks.join(' '),
};

boot();
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...numbers] = line.split(' ');
  console.log(commands[name](...numbers.map(Number)) ?? '');
}
