//! Raspberry Pi Pico: how the RP2040 boots. The rest is in `chip` and `board`.

#![no_std]
#![no_main]

use rp2040_hal as hal;

mod board;
mod chip;
mod rom;

/// The code that sets flash up for fast reading: the second-stage boot loader.
const XIP_SETUP: u32 = 0x1000_0000;

// SAFETY: the linker script keeps this section for the second-stage boot loader alone.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

#[hal::entry]
fn main() -> ! {
    static mut CHAIN: board::Chain = board::Chain::new();
    board::run(CHAIN)
}
