//! "NO SAVE", which goes by once in full when moves are not being saved.

use super::{Leds, glyphs};
use crate::{MILLISECOND, Micros};

const TEXT: &[u8] = b"NO SAVE";
/// It hides the board, so it waits for the player to pause this long.
const PAUSE: Micros = 1500 * MILLISECOND;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Notice {
    since: Micros,
    age: Micros,
}

impl Notice {
    /// Make it anew at each button, so that it starts again at the next pause.
    pub(crate) const fn not_saving(now: Micros) -> Self {
        Self { since: now, age: 0 }
    }

    /// The same notice later, unless it has gone by.
    pub(crate) fn at(self, now: Micros) -> Option<Self> {
        let age = now.wrapping_sub(self.since);
        (age < PAUSE + glyphs::scroll_time(TEXT)).then_some(Self { age, ..self })
    }

    /// `None` while it waits.
    pub(crate) fn leds(self) -> Option<Leds> {
        Some(glyphs::scroll(TEXT, self.age.checked_sub(PAUSE)?))
    }
}
