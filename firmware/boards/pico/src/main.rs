//! Raspberry Pi Pico: what the RP2040 needs. The rest is in `board`.

#![no_std]
#![no_main]

use rp2040_hal as hal;

/// The timer and the USB controller. It is a macro, because a function could not take
/// single fields out of the peripherals.
macro_rules! own_parts {
    ($chip:ident, $resets:expr, $clocks:expr) => {
        (hal::Timer::new($chip.TIMER, $resets, $clocks), $chip.USBCTRL_REGS, $chip.USBCTRL_DPRAM)
    };
}

mod board;

/// Falling dominoes, in the RAM that the grid and the stack leave.
const QUEUE: usize = 26_000;

/// The code that sets flash up for fast reading: `BOOT2`.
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
