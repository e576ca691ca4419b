//! Raspberry Pi Pico 2: what the RP2350 needs. The rest is the Pico's `board`.

#![no_std]
#![no_main]

use rp235x_hal as hal;

macro_rules! timer {
    ($chip:ident, $resets:expr, $clocks:expr) => {
        hal::Timer::new_timer0($chip.TIMER0, $resets, $clocks)
    };
}

#[path = "../../pico/src/board/mod.rs"]
mod board;

// SAFETY: the linker script keeps this section for what the boot ROM looks for alone.
#[unsafe(link_section = ".start_block")]
#[used]
static IMAGE_DEF: hal::block::ImageDef = hal::block::ImageDef::secure_exe();

#[hal::entry]
fn main() -> ! {
    board::run()
}
