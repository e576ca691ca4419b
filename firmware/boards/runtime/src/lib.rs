//! What every board shares: the log, a tick, the saves' flash and the fault handlers.

#![no_std]

mod fault;
mod flash;

use cortex_m::peripheral::syst::SystClkSource;
use defmt_rtt as _;
pub use flash::{Controller, Flash};
use gridfall_app::{Micros, Note};

/// A board that is left alone for this long goes dark.
pub const SLEEP_AFTER: Micros = 120_000_000;

const TICKS_A_SECOND: u32 = 200;

/// Writes a line to the defmt log.
pub fn log(note: Note) {
    defmt::info!("{}", note);
}

/// Takes SysTick, and has it end any sleep within 5 ms on a core of this speed. It is for a
/// board whose keys have no interrupt.
pub fn wake_often(core_hz: u32) {
    let mut tick = cortex_m::Peripherals::take().unwrap().SYST;
    tick.set_clock_source(SystClkSource::Core);
    tick.set_reload(core_hz / TICKS_A_SECOND - 1);
    tick.clear_current();
    tick.enable_interrupt();
    tick.enable_counter();
}

#[cortex_m_rt::exception]
fn SysTick() {}
