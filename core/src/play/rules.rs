//! What a mode adds to the classic game: its score, its goal and its pace.

use crate::diamond::Wave;

/// Dark, dim and bright are all that an LED can show at a glance.
pub(super) const LED_KINDS: usize = 3;
const LED_MOVES: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rules {
    Classic,
    /// With three kinds, chance clears most gems. So only those that the swap itself
    /// lines up score, a point each.
    Leds {
        moves_left: u8,
        score: u32,
    },
}

impl Rules {
    pub const LEDS: Self = Self::Leds { moves_left: LED_MOVES, score: 0 };

    /// How many times longer than on a screen each motion lasts.
    pub const fn slowness(self) -> u32 {
        if let Self::Leds { .. } = self { 3 } else { 1 }
    }

    pub const fn count(&mut self, wave: Wave) {
        if let (Self::Leds { moves_left, score }, 1) = (self, wave.number) {
            (*moves_left, *score) = (moves_left.saturating_sub(1), *score + wave.cleared);
        }
    }

    pub const fn score(self, classic: u32) -> u32 {
        if let Self::Leds { score, .. } = self { score } else { classic }
    }

    pub const fn moves_left(self) -> Option<u8> {
        if let Self::Leds { moves_left, .. } = self { Some(moves_left) } else { None }
    }
}
