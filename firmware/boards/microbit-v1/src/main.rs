//! BBC micro:bit v1.

#![no_std]
#![no_main]

use gridfall_microbit::Dominoes;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CHAIN: Dominoes = Dominoes::new();
    gridfall_microbit::run(CHAIN)
}

// A reset may leave a block of RAM off, so Nordic's start-up code sets ONRAM0 and ONRAM1
// in POWER.RAMON. cortex-m-rt calls this before it touches RAM, which rules out Rust.
core::arch::global_asm!(
    ".section .text.__pre_init",
    ".global __pre_init",
    ".thumb_func",
    "__pre_init:",
    "ldr r0, =0x40000524",
    "ldr r1, [r0]",
    "movs r2, #3",
    "orrs r1, r2",
    "str r1, [r0]",
    "bx lr",
    ".ltorg",
);

// Rust's own `memmove` takes 1.3 KB of flash to be quick, and is only asked for a few bytes.
core::arch::global_asm!(
    ".section .text.__aeabi_memmove",
    ".global __aeabi_memmove, __aeabi_memmove4",
    ".thumb_func",
    "__aeabi_memmove:",
    ".thumb_func",
    "__aeabi_memmove4:",
    "cmp r0, r1",
    "bls 4f",
    "b 3f",
    // To a higher address, from the last byte down.
    "2: ldrb r3, [r1, r2]",
    "strb r3, [r0, r2]",
    "3: subs r2, #1",
    "bhs 2b",
    "bx lr",
    // To a lower one, from the first byte up, by an index that counts up to zero.
    "4: adds r0, r2",
    "adds r1, r2",
    "rsbs r2, r2, #0",
    "beq 6f",
    "5: ldrb r3, [r1, r2]",
    "strb r3, [r0, r2]",
    "adds r2, #1",
    "bne 5b",
    "6: bx lr",
);
