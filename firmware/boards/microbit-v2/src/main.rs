//! BBC micro:bit v2.

#![no_std]
#![no_main]

use gridfall_microbit::Dominoes;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CHAIN: Dominoes = Dominoes::new();
    gridfall_microbit::run(CHAIN)
}
