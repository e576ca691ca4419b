//! Raspberry Pi Pico 2: what the RP2350 needs. The rest is the Pico's `board`.

#![no_std]
#![no_main]

use rp235x_hal as hal;

macro_rules! own_parts {
    ($chip:ident, $resets:expr, $clocks:expr) => {
        (hal::Timer::new_timer0($chip.TIMER0, $resets, $clocks), $chip.USB, $chip.USB_DPRAM)
    };
}

#[path = "../../pico/src/board/mod.rs"]
mod board;

/// Falling dominoes, in the RAM that the grid and the stack leave.
const QUEUE: usize = 90_000;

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
