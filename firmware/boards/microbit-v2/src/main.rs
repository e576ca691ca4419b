//! BBC micro:bit v2.

#![no_std]
#![no_main]

use gridfall_app::ConsoleChain;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CHAIN: ConsoleChain = ConsoleChain::new();
    gridfall_microbit::run(CHAIN)
}
