//! The seven gems.

/// A gem. A game of `n` colours uses the first `n`.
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

impl Gem {
    /// All seven, in order.
    pub const ALL: [Self; 7] =
        [Self::Red, Self::Orange, Self::Yellow, Self::Green, Self::Blue, Self::Purple, Self::White];

    /// The ASCII capital that the judge writes.
    pub const fn letter(self) -> u8 {
        b"ROYGBPW"[self as usize]
    }

    /// The gem with this capital.
    #[inline]
    pub fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|gem| gem.letter() == letter)
    }
}
