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
