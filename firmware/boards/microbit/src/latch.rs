//! The buttons' falls, which end a sleep, and are kept while an erase hides the presses.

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

    /// Whether that pin has fallen since it was last asked.
    pub(crate) fn has_fallen(&self, pin: u8) -> bool {
        let event = &self.gpiote.events_in[usize::from(pin == self.pins[1])];
        let has_fallen = event.read().bits() != 0;
        event.reset();
        has_fallen
    }

    /// Forgets the falls so far, and has the next one end a sleep.
    pub(crate) fn wake_on_next_fall(&self) {
        self.gpiote.events_in[..2].iter().for_each(|event| event.reset());
        self.gpiote.intenset.write(|w| w.in0().set().in1().set());
    }

    /// Sleeps until an interrupt, unless that fall has already come.
    pub(crate) fn sleep(&self) {
        // An interrupt that is held back still ends the sleep, so none slips in between.
        cortex_m::interrupt::free(|_| {
            if self.gpiote.events_in[..2].iter().all(|event| event.read().bits() == 0) {
                cortex_m::asm::wfi();
            }
        });
    }
}

/// It leaves the event for `has_fallen`, and so must turn itself off.
#[interrupt]
fn GPIOTE() {
    // SAFETY: this write changes only those two bits.
    unsafe { &*GPIOTE::ptr() }.intenclr.write(|w| w.in0().clear().in1().clear());
}
