//! The v2's power button. When reset is held, the interface chip restarts this one and asks
//! it to switch off. Every wait has a bound, so whatever that chip does, the game goes on.

mod bus;

use bus::{Bus, Fault, wait_until};
use gridfall_app::Micros;
use microbit::hal::gpio::{Disconnected, Input, Pin, PullUp};
use microbit::hal::twim::Pins;
use microbit::pac::{P0, POWER, TWIM0};

use crate::matrix;

// The interface chip's messages: a command, a property, a length and a value.
const LONG_PRESS: &[u8] = &[0x11, 0x09, 0x01, 0x03];
const POWER_LED_OFF: &[u8] = &[0x12, 0x08, 0x01, 0x00];
const POWER_LED_ON: &[u8] = &[0x12, 0x08, 0x01, 0x01];
const POWER_DOWN: &[u8] = &[0x12, 0x07, 0x01, 0x08];
const POWER_DOWN_ACCEPTED: &[u8] = &[0x13, 0x07];
/// A chip that is asleep misses the message that wakes it, so this goes before each.
const NOTHING: &[u8] = &[0, 0, 0];

/// The time that it needs to wake, or to act on a message.
const PAUSE: Micros = 10_000;
/// Between two askings for its reply to `POWER_DOWN`.
const SHORT_PAUSE: Micros = 1000;
/// How often it is asked while it is silent or busy, or says something else.
const ATTEMPTS: u32 = 20;

pub(crate) struct PowerButton {
    bus: Bus,
    /// Low while the interface chip, or the motion sensor, has something to say.
    request: Pin<Input<PullUp>>,
    /// When the chip was woken, to be read after the pause.
    woken: Option<Micros>,
    attempts: u32,
}

impl PowerButton {
    pub(crate) fn new(twim: TWIM0, pins: Pins, request: Pin<Disconnected>) -> Self {
        let (bus, request) = (Bus::new(twim, pins), request.into_pullup_input());
        Self { bus, request, woken: None, attempts: 0 }
    }

    /// Makes one transfer at most, unless the board is to switch off.
    pub(crate) fn poll(&mut self, now: &dyn Fn() -> Micros) {
        if !self.is_requesting() {
            (self.woken, self.attempts) = (None, 0);
            return;
        }
        match self.woken {
            None if self.attempts < ATTEMPTS => {
                self.attempts += 1;
                let _ = self.bus.write(NOTHING, now);
                self.woken = Some(now());
            }
            Some(woken) if now().wrapping_sub(woken) >= PAUSE => {
                self.woken = None;
                if self.bus.read(now).is_ok_and(|message| message.starts_with(LONG_PRESS)) {
                    self.switch_off(now);
                }
            }
            _ => {}
        }
    }

    fn is_requesting(&self) -> bool {
        // SAFETY: reading the pins changes nothing.
        unsafe { &*P0::ptr() }.in_.read().bits() & (1 << self.request.pin()) == 0
    }

    /// Returns if the interface chip does not agree.
    fn switch_off(&mut self, now: &dyn Fn() -> Micros) {
        let _ = self.send(POWER_LED_OFF, now);
        matrix::set_dark(true);
        if self.send(POWER_DOWN, now).is_ok() && self.has_agreed(now) {
            pause(PAUSE, now);
            // SAFETY: the pin is ours, and nothing else uses the power block.
            let (p0, power) = unsafe { (&*P0::ptr(), &*POWER::ptr()) };
            // The interface chip lowers the line to switch the board on again. A line that
            // is low already would do that at once, and then only the reset button is left.
            if !self.is_requesting() {
                let pin = &p0.pin_cnf[usize::from(self.request.pin())];
                pin.write(|w| w.input().connect().pull().pullup().sense().low());
            }
            power.systemoff.write(|w| w.systemoff().enter());
            // With a debug probe, the chip only pretends, and runs on.
            pause(PAUSE, now);
        }
        let _ = self.send(POWER_LED_ON, now);
        self.attempts = ATTEMPTS;
    }

    /// Newer interface firmware powers down within 30 ms of `POWER_DOWN`, whether or not its
    /// reply has been read. So a chip that took that message and has then gone has agreed too.
    fn has_agreed(&mut self, now: &dyn Fn() -> Micros) -> bool {
        let mut has_gone = false;
        for _ in 0..ATTEMPTS {
            pause(SHORT_PAUSE, now);
            match self.bus.read(now) {
                Ok(reply) if reply.starts_with(POWER_DOWN_ACCEPTED) => return true,
                other => has_gone = other == Err(Fault::Refused),
            }
        }
        has_gone
    }

    fn send(&mut self, message: &[u8], now: &dyn Fn() -> Micros) -> Result<(), Fault> {
        let _ = self.bus.write(NOTHING, now);
        pause(PAUSE, now);
        self.bus.write(message, now)
    }
}

fn pause(time: Micros, now: &dyn Fn() -> Micros) {
    wait_until(|| false, time, now);
}
