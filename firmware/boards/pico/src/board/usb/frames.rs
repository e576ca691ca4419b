//! Erratum RP2040-E15: behind the hub of a Raspberry Pi 4 or 400, a bulk IN packet that is
//! offered in the last 200 µs of a frame can lock the controller until it is replugged.

use gridfall_app::Micros;

use crate::chip::{Timer, UsbRegisters};

const FRAME: Micros = 1000;
/// The first 800 µs, less the time that it takes to fill a buffer.
const EARLY: Micros = 760;

pub(super) struct Frames {
    timer: Timer,
    /// The last start of a frame that was seen.
    started: u64,
}

impl Frames {
    pub(super) fn new(timer: Timer) -> Self {
        Self { timer, started: 0 }
    }

    /// Returns early in a frame. That may mean waiting for the next, which a suspended bus
    /// never starts, so the wait is a little over a frame at most.
    pub(super) fn wait_until_early(&mut self) {
        let asked = self.now();
        if asked - self.started < EARLY.into() {
            return;
        }
        let frame = frame_number();
        while frame_number() == frame && self.now() - asked < (FRAME + FRAME / 10).into() {}
        self.started = self.now();
    }

    fn now(&self) -> u64 {
        self.timer.get_counter().ticks()
    }
}

fn frame_number() -> u32 {
    // SAFETY: the HAL does not use this register, nor the interrupt that a read clears.
    unsafe { &*UsbRegisters::ptr() }.sof_rd().read().bits()
}
