//! Raspberry Pi Pico 2: how the RP2350 boots. The rest is in `chip`, and the Pico's `board`.

#![no_std]
#![no_main]

use rp235x_hal as hal;

#[path = "../../pico/src/board/mod.rs"]
mod board;
mod chip;
#[path = "../../pico/src/rom.rs"]
mod rom;

/// The code that sets flash up for fast reading, which the boot ROM leaves in its own RAM.
const XIP_SETUP: u32 = 0x400e_0000;

// SAFETY: the linker script keeps this section for what the boot ROM looks for alone.
#[unsafe(link_section = ".start_block")]
#[used]
static IMAGE_DEF: hal::block::ImageDef = hal::block::ImageDef::secure_exe();

#[hal::entry]
fn main() -> ! {
    static mut CHAIN: board::Chain = board::Chain::new();
    board::run(CHAIN)
}
