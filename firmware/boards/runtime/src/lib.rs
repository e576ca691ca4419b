//! What every board shares: the log's transport and the fault handlers.

#![no_std]

use defmt_rtt as _;

/// Time for a probe to read the message, which the restart wipes.
const GRACE_CYCLES: u32 = 10_000_000;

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
