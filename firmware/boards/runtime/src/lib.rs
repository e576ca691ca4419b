//! What every board shares: the log, a tick and the fault handlers.

#![no_std]

use cortex_m::peripheral::syst::SystClkSource;
use defmt_rtt as _;
use gridfall_app::Note;

/// Time for a probe to read the message, which the restart wipes.
const GRACE_CYCLES: u32 = 10_000_000;

const TICKS_A_SECOND: u32 = 500;

/// Writes a line to the defmt log.
pub fn log(note: Note) {
    defmt::info!("{}", note);
}

/// Takes SysTick, and has it end any sleep within 2 ms on a core of this speed.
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

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::interrupt::disable();
    let (file, line) = info.location().map_or(("", 0), |at| (at.file(), at.line()));
    defmt::error!("panic at {=str}:{=u32}: {}", file, line, defmt::Display2Format(&info.message()));
    restart()
}

#[cortex_m_rt::exception]
unsafe fn HardFault(frame: &cortex_m_rt::ExceptionFrame) -> ! {
    defmt::error!("hard fault at {=u32:#x}", frame.pc());
    restart()
}

fn restart() -> ! {
    cortex_m::asm::delay(GRACE_CYCLES);
    cortex_m::peripheral::SCB::sys_reset()
}
