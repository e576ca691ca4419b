//! "NO SAVE", which goes by once when the flash has failed.

use super::{Leds, glyphs};
use crate::Micros;

const TEXT: &[u8] = b"NO SAVE";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Notice {
    since: Micros,
    age: Micros,
}

impl Notice {
    pub(crate) const fn not_saving(now: Micros) -> Self {
        Self { since: now, age: 0 }
    }

    /// The same notice later, unless it has gone by.
    pub(crate) fn at(self, now: Micros) -> Option<Self> {
        let age = now.wrapping_sub(self.since);
        (age < glyphs::scroll_time(TEXT)).then_some(Self { age, ..self })
    }

    pub(crate) fn leds(self) -> Leds {
        glyphs::scroll(TEXT, self.age)
    }
}
