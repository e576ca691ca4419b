//! I²C to the interface chip. The HAL's driver would wait for ever on a clock that is held low.

use core::sync::atomic::{Ordering::SeqCst, compiler_fence};

use gridfall_app::Micros;
use microbit::hal::twim::Pins;
use microbit::pac::{P0, TWIM0};

const ADDRESS: u8 = 0x70;
/// The interface chip's longest message.
const LONGEST: usize = 12;
/// That takes 1.2 ms at 100 kHz, unless the chip stretches the clock.
const PATIENCE: Micros = 4000;
/// About a byte's time.
const CYCLES_BETWEEN_LOOKS: u32 = 3000;

/// Why a transfer failed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    /// Nothing acknowledged it, as when the chip is asleep or off.
    Refused,
    /// It did not end in time.
    Stuck,
}

pub(super) struct Bus {
    twim: TWIM0,
    /// DMA reaches only RAM.
    buffer: [u8; LONGEST],
}

/// Tells whether `is_done` came true within `limit`.
pub(super) fn wait_until(
    is_done: impl Fn() -> bool,
    limit: Micros,
    now: &dyn Fn() -> Micros,
) -> bool {
    let start = now();
    while !is_done() {
        if now().wrapping_sub(start) >= limit {
            return false;
        }
        cortex_m::asm::delay(CYCLES_BETWEEN_LOOKS);
    }
    true
}

impl Bus {
    pub(super) fn new(twim: TWIM0, pins: Pins) -> Self {
        let (scl, sda) = (pins.scl.pin(), pins.sda.pin());
        // SAFETY: these pins of port 0 are ours, and the registers take their numbers.
        unsafe {
            for pin in [scl, sda] {
                let config = &(*P0::ptr()).pin_cnf[usize::from(pin)];
                config.write(|w| w.input().connect().pull().pullup().drive().s0d1());
            }
            twim.psel.scl.write(|w| w.bits(scl.into()));
            twim.psel.sda.write(|w| w.bits(sda.into()));
            twim.address.write(|w| w.address().bits(ADDRESS));
        }
        twim.frequency.write(|w| w.frequency().k100());
        Self { twim, buffer: [0; LONGEST] }
    }

    pub(super) fn write(&mut self, message: &[u8], now: &dyn Fn() -> Micros) -> Result<(), Fault> {
        self.buffer[..message.len()].copy_from_slice(message);
        // SAFETY: the buffer has that length, and outlives the transfer.
        unsafe {
            self.twim.txd.ptr.write(|w| w.bits(self.buffer.as_ptr() as u32));
            self.twim.txd.maxcnt.write(|w| w.bits(message.len() as u32));
        }
        self.twim.shorts.write(|w| w.lasttx_stop().enabled());
        self.transfer(|twim| twim.tasks_starttx.write(|w| w.tasks_starttx().set_bit()), now)
    }

    pub(super) fn read(&mut self, now: &dyn Fn() -> Micros) -> Result<&[u8], Fault> {
        // SAFETY: as for `write`.
        unsafe {
            self.twim.rxd.ptr.write(|w| w.bits(self.buffer.as_mut_ptr() as u32));
            self.twim.rxd.maxcnt.write(|w| w.bits(LONGEST as u32));
        }
        self.twim.shorts.write(|w| w.lastrx_stop().enabled());
        let start = |twim: &TWIM0| twim.tasks_startrx.write(|w| w.tasks_startrx().set_bit());
        self.transfer(start, now)?;
        Ok(&self.buffer)
    }

    /// The peripheral is on for this long only.
    fn transfer(&self, start: impl FnOnce(&TWIM0), now: &dyn Fn() -> Micros) -> Result<(), Fault> {
        let twim = &self.twim;
        let has_stopped = || twim.events_stopped.read().bits() != 0;
        let has_error = || twim.events_error.read().bits() != 0;
        twim.events_stopped.reset();
        twim.events_error.reset();
        twim.enable.write(|w| w.enable().enabled());
        compiler_fence(SeqCst);
        start(twim);
        let has_ended = wait_until(|| has_stopped() || has_error(), PATIENCE, now);
        let result = if has_error() {
            Err(Fault::Refused)
        } else if has_ended {
            Ok(())
        } else {
            Err(Fault::Stuck)
        };
        if result.is_err() {
            twim.tasks_stop.write(|w| w.tasks_stop().set_bit());
            wait_until(has_stopped, PATIENCE / 4, now);
            // Writing back the causes that are set clears them.
            twim.errorsrc.modify(|_, w| w);
        }
        twim.enable.write(|w| w.enable().disabled());
        compiler_fence(SeqCst);
        result
    }
}
