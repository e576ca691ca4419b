/**
 * The Cortex-M33 instructions that compiled Rust uses and rp2350js gets wrong. One that
 * it lacks throws, so that needs no mend until an image has it.
 */

import { conditionPassed } from 'rp2350js';

/** @typedef {import('rp2350js').CortexM33Core} Core */
/** @typedef {(core: Core, first: number, second: number) => void} Mend */

/** @type {Mend} LDAB and LDAH, for which the emulator loads a word. */
function loadAcquire({ chip, regs: { r } }, first, second) {
  const address = r[first & 15];
  r[second >> 12] = second & 0x10 ? chip.readUint16(address) : chip.readUint8(address);
}

/** @type {Mend} BLX LR, for which it sets the register before it reads it. */
function callLink({ regs }) {
  [regs.pc, regs.r[14]] = [(regs.r[14] & ~1) - 2, (regs.pc + 2) | 1];
}

/** @type {Mend} USAT, for which it allows one bit too many. */
function saturate({ regs: { r } }, first, second) {
  const value = shifted(r[first & 15], (first >> 4) & 2, second) | 0;
  r[(second >> 8) & 15] = Math.min(Math.max(value, 0), 2 ** (second & 31) - 1);
}

/** @type {Mend} UMLAL, whose sum it rounds to 53 bits. */
function multiplyAdd({ regs: { r } }, first, second) {
  const [low, high] = [second >> 12, (second >> 8) & 15];
  const product = BigInt(r[first & 15]) * BigInt(r[second & 15]);
  const sum = (BigInt(r[high]) << 32n) + BigInt(r[low]) + product;
  [r[low], r[high]] = [Number(sum & 0xffffffffn), Number(sum >> 32n)];
}

/** @type {Mend} SBCS, whose flags are wrong when the borrow makes the operand wrap. */
function subtract({ regs }, first, second) {
  const { r } = regs;
  const isWide = first > 0xe800;
  const [rd, rn] = isWide ? [(second >> 8) & 15, first & 15] : [first & 7, first & 7];
  let operand = r[(first >> 3) & 7];
  if (first > 0xf000) operand = immediate(first, second);
  else if (isWide) operand = shifted(r[second & 15], (second >> 4) & 3, second);
  const borrow = regs.C ? 0 : 1;
  const [unsigned, signed] = [r[rn] - (operand >>> 0) - borrow, (r[rn] | 0) - (operand | 0) - borrow];
  const result = (r[rd] = unsigned | 0);
  // In an IT block, the short form sets no flags.
  if (isWide || !regs.itState) regs.setNZCV(result < 0, !result, unsigned >= 0, signed !== result);
}

/** @type {(value: number, kind: number, second: number) => number} */
function shifted(value, kind, second) {
  const by = ((second >> 10) & 0x1c) | ((second >> 6) & 3);
  const right = [by && value >>> by, value >> (by || 31), (value >>> by) | (value << (32 - by))];
  return kind ? right[kind - 1] : value << by;
}

/** @type {(first: number, second: number) => number} */
function immediate(first, second) {
  const [top, byte] = [((first >> 7) & 8) | ((second >> 12) & 7), second & 0xff];
  if (top < 4) return byte * [1, 0x00010001, 0x01000100, 0x01010101][top];
  return (byte | 0x80) << (32 - (top * 2 + (byte >> 7)));
}

/** @type {(first: number, second: number) => Mend | undefined} */
function mendFor(first, second) {
  if ((first & 0xffc0) === 0x4180) return subtract;
  if (first === 0x47f0) return callLink;
  if (first < 0xe800) return undefined;
  if ((first & 0xfff0) === 0xe8d0 && (second & 0x0fef) === 0x0f8f) return loadAcquire;
  if ((first & 0xfff0) === 0xfbe0 && !(second & 0xf0)) return multiplyAdd;
  if (second & 0x8000) return undefined;
  if ((first & 0xffd0) === 0xf380) return saturate;
  return (first & 0xfff0) === 0xeb70 || (first & 0xfbf0) === 0xf170 ? subtract : undefined;
}

/**
 * Runs one instruction, and returns its cycles.
 * @param {Core} core
 */
export function execute(core) {
  if (core.interruptsUpdated && core.checkForInterrupts()) return 12;
  const { chip, regs } = core;
  const [first, second] = [chip.readUint16(regs.pc), chip.readUint16(regs.pc + 2)];
  const mend = mendFor(first, second);
  if (!mend) return core.executeInstruction();

  const it = regs.itState;
  if (!it || conditionPassed(regs, it >> 4)) mend(core, first, second);
  regs.itState = it & 7 ? (it & 0xe0) | ((it << 1) & 0x1f) : 0;
  regs.pc += first < 0xe800 ? 2 : 4;
  return 1;
}
