//! The chip's record that a button went down. It ends a sleep, and outlasts an erase.

use microbit::pac::{GPIOTE, interrupt};

pub(crate) struct Latch {
    gpiote: GPIOTE,
    pins: [u8; 2],
}

impl Latch {
    /// Takes two pins of port 0.
    pub(crate) fn new(gpiote: GPIOTE, pins: [u8; 2]) -> Self {
        for (config, pin) in gpiote.config.iter().zip(pins) {
            // SAFETY: the field takes a pin's number.
            config.write(|w| unsafe { w.mode().event().polarity().hi_to_lo().psel().bits(pin) });
        }
        Self { gpiote, pins }
    }

    /// Whether that pin has gone low since it was last asked.
    pub(crate) fn was_pressed(&self, pin: u8) -> bool {
        let event = &self.gpiote.events_in[usize::from(pin == self.pins[1])];
        let was_pressed = event.read().bits() != 0;
        event.reset();
        was_pressed
    }

    /// Forgets the presses so far, and has the next one end a sleep.
    pub(crate) fn wake_on_next_press(&self) {
        self.gpiote.events_in[..2].iter().for_each(|event| event.reset());
        self.gpiote.intenset.write(|w| w.in0().set().in1().set());
    }

    /// Sleeps until an interrupt, unless that press has already come.
    pub(crate) fn sleep(&self) {
        // An interrupt that is held back still ends the sleep, so none slips in between.
        cortex_m::interrupt::free(|_| {
            if self.gpiote.events_in[..2].iter().all(|event| event.read().bits() == 0) {
                cortex_m::asm::wfi();
            }
        });
    }
}

/// It leaves the event for `was_pressed`, and so must turn itself off.
#[interrupt]
fn GPIOTE() {
    // SAFETY: this write changes only those two bits.
    unsafe { &*GPIOTE::ptr() }.intenclr.write(|w| w.in0().clear().in1().clear());
}
