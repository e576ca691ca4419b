/**
 * Either Pico with a Pico-LCD-1.3, driven a line at a time: `node pico.mjs IMAGE.uf2 FAMILY`.
 * Each line of input is one of `commands` and its numbers, or `send` and hex, and gets one line back.
 */

import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { ConsoleLogger, GPIOPinState, LogLevel } from 'rp2040js';
import { Flash } from './flash.mjs';
import { Panel } from './panel.mjs';
import { Host } from './usb.mjs';

const [FLASH, RAM] = [0x10000000, 0x20000000];
const [DC, CS, BACKLIGHT] = [8, 9, 13];
const RP2040_FAMILY = 0xe48bff56;
/** In a pad's register. An RP2040 has no such bit. */
const ISOLATED = 0x100;

const [uf2, family] = [readFileSync(process.argv[2]), Number(process.argv[3])];
const board = await (family === RP2040_FAMILY ? import('./rp2040.mjs') : import('./rp2350.mjs'));
const { chip, clock, core, registers, marks, boot, isAsleep, step } = board;
const flash = new Flash(board);
const panel = new Panel(clock);
const usb = /** @type {import('rp2040js').RPUSBController} */ (chip.usbCtrl);
const host = new Host(usb, chip.usbDPRAMView, clock, family === RP2040_FAMILY);
/** @type {Set<number>} */
const pressed = new Set();
const counts = { asleep: 0, lastByte: 0, wakings: 0 };
/** @type {boolean[]} The emulators take each setting of a level for an edge. */
const levels = [];

chip.logger = new ConsoleLogger(LogLevel.Error, true);

// As a boot ROM does, take only the blocks of the chip's own family.
for (let block = 0; block < uf2.length; block += 512) {
  const [address, size, owner] = [12, 16, 28].map((at) => uf2.readUInt32LE(block + at));
  if (owner !== family) continue;
  chip.flash.set(uf2.subarray(block + 32, block + 32 + size), address - FLASH);
}

/** @param {number} number */
function state(number) {
  const pin = chip.gpio[number];
  return pin.padValue & ISOLATED ? GPIOPinState.Input : pin.value;
}

// A byte takes its time on the wire, and the panel reads DC and CS as it ends.
const spi = chip.spi[1];
let onTheWire = 0;
const sent = clock.createAlarm(() => {
  if (state(CS) === GPIOPinState.Low && spi.spiMode === 0) {
    if (state(DC) === GPIOPinState.High) panel.data(onTheWire);
    else panel.command(onTheWire);
  }
  counts.lastByte = clock.nanos;
  spi.completeTransmit(0);
});
spi.onTransmit = (/** @type {number} */ byte) => {
  onTheWire = byte;
  sent.schedule(8e9 / spi.clockFrequency);
};

/** The emulators have no pull-ups. A pin that is not given one here reads as pressed. */
function pullUp() {
  chip.gpio.forEach((pin, number) => {
    const level = state(number) === GPIOPinState.InputPullUp && !pressed.has(number);
    if (level !== levels[number]) pin.setInputValue(level);
    levels[number] = level;
  });
}

/** @param {number} end */
function runUntil(end) {
  while (clock.nanos < end) {
    if (isAsleep() || flash.hasRebooted) {
      const nap = Math.min(clock.nanosToNextAlarm || Infinity, end - clock.nanos);
      counts.asleep += nap;
      clock.tick(nap);
    } else {
      if (core.waiting) counts.wakings++;
      core.waiting = false;
      clock.tick(flash.step() || step());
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
      host.poll();
      runUntil(clock.nanos + 1e6);
    }
  },
  key(pin, isDown) {
    if (isDown) pressed.add(pin);
    else pressed.delete(pin);
  },
  counts() {
    const nanos = [clock.nanos, counts.asleep, counts.lastByte];
    return [...nanos.map(Math.round), panel.written, counts.wakings].join(' ');
  },
  screen() {
    const isLit = panel.isReady && state(BACKLIGHT) === GPIOPinState.High;
    return hex(isLit ? panel.pixels : panel.pixels.map(() => 0));
  },
  read(address, length) {
    const [memory, start] = address < RAM ? [chip.flash, FLASH] : [chip.sram, RAM];
    return hex(memory.subarray(address - start, address - start + length));
  },
  write: (address, word) => chip.writeUint32(address, word),
  preload: (address, ...bytes) => chip.flash.set(bytes, address - FLASH),
  dark: () => String(Number(panel.isAsleep && state(BACKLIGHT) === GPIOPinState.Low)),
  wearOut: () => void (flash.isWornOut = true),
  rebooted: () => String(Number(flash.hasRebooted)),
  serialNumber: () => host.serialNumber,
  baud: (rate) => host.setBaud(rate),
  erasing: () => String(Number(flash.isErasing)),
  call(address, until, ...args) {
    registers.set(args);
    core.PC = address & ~1;
    core.waiting = false;
    const end = clock.nanos + 1e8;
    while (core.PC !== (until & ~1)) {
      if (clock.nanos > end) throw new Error('the call did not get there');
      runUntil(clock.nanos + 1);
    }
  },
  sending: () => String(host.toSend.length),
  received: () => hex(Buffer.concat(host.received.splice(0))),
  reading: (isReading) => host.read(Boolean(isReading)),
  open: (isOpen) => host.open(Boolean(isOpen)),
  replug: () => host.replug(),
  marks: () => marks.join(' '),
};

boot();
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...numbers] = line.split(' ');
  if (name === 'send') host.toSend = Buffer.concat([host.toSend, Buffer.from(numbers[0], 'hex')]);
  console.log(name === 'send' ? '' : (commands[name](...numbers.map(Number)) ?? ''));
}
