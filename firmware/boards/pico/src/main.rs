//! Raspberry Pi Pico: what the RP2040 needs. The rest is in `board`.

#![no_std]
#![no_main]

use rp2040_hal as hal;

/// A macro, because a function could not take one field out of the peripherals.
macro_rules! timer {
    ($chip:ident, $resets:expr, $clocks:expr) => {
        hal::Timer::new($chip.TIMER, $resets, $clocks)
    };
}

mod board;

// SAFETY: the linker script keeps this section for the second-stage boot loader alone.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

#[hal::entry]
fn main() -> ! {
    board::run()
}
