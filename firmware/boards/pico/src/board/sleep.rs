//! Sleep, until a key, the line or the time ends it.

use cortex_m::asm::{dsb, isb, wfi};
use cortex_m::peripheral::NVIC;
use gridfall_app::Micros;

use crate::chip::{ALARM_INTERRUPT, Alarm};
use crate::hal::fugit::MicrosDurationU32;
use crate::hal::pac::Interrupt;
use crate::hal::timer::Alarm as _;

const WAKERS: [Interrupt; 3] = [Interrupt::IO_IRQ_BANK0, Interrupt::USBCTRL_IRQ, ALARM_INTERRUPT];
/// The game's clock wraps in 71 minutes, and must be read far more often.
const LONGEST: Micros = 1_000_000;

/// Returns at once if a key has changed or the line has bytes that have not been read.
pub(super) fn sleep(alarm: &mut Alarm, wait: Option<Micros>) {
    let wait = wait.map_or(LONGEST, |wait| wait.min(LONGEST));
    alarm.clear_interrupt();
    alarm.enable_interrupt();
    alarm.schedule(MicrosDurationU32::micros(wait)).unwrap();
    // A pending interrupt ends the sleep even while none may run, so these need no handler.
    cortex_m::interrupt::free(|_| {
        for interrupt in WAKERS {
            NVIC::unpend(interrupt);
            // SAFETY: it is masked again before interrupts may run.
            unsafe { NVIC::unmask(interrupt) };
        }
        dsb();
        wfi();
        WAKERS.into_iter().for_each(NVIC::mask);
        // The masks must have taken effect before interrupts are on again.
        dsb();
        isb();
    });
}
