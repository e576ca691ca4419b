//! The seven gems.

use super::Tile;

/// A gem, which is the default [`Tile`]. A game of `n` colours uses the first `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Gem {
    /// `R`
    Red,
    /// `O`
    Orange,
    /// `Y`
    Yellow,
    /// `G`
    Green,
    /// `B`
    Blue,
    /// `P`
    Purple,
    /// `W`
    White,
}

impl Tile for Gem {
    type Colour = Self;

    #[inline(always)]
    fn colour(self) -> Option<Self> {
        Some(self)
    }
}

impl Gem {
    /// All seven, in order.
    pub const ALL: [Self; 7] =
        [Self::Red, Self::Orange, Self::Yellow, Self::Green, Self::Blue, Self::Purple, Self::White];

    pub(crate) const LETTERS: &[u8; 7] = b"ROYGBPW";

    /// The ASCII capital that the judge writes.
    pub const fn letter(self) -> u8 {
        Self::LETTERS[self as usize]
    }

    /// `ALL[number]`, in a form that compiles to no table and no branch.
    #[inline(always)]
    pub(super) const fn from_number(number: u8) -> Self {
        match number {
            0 => Self::Red,
            1 => Self::Orange,
            2 => Self::Yellow,
            3 => Self::Green,
            4 => Self::Blue,
            5 => Self::Purple,
            _ => Self::White,
        }
    }

    /// The gem with this capital.
    #[inline]
    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        by_letter!(Gem, letter)
    }
}
