//! What the engine must know about the contents of a cell.

/// What a cell of a [`Board`](super::Board) holds. Implement it to play with tiles of your own.
///
/// ```
/// use gridfall_core::diamond::{Gravity, Tile};
///
/// #[derive(Clone, Copy)]
/// enum Piece {
///     Fruit(char),
///     Wall,
/// }
///
/// impl Tile for Piece {
///     type Colour = char;
///
///     fn colour(self) -> Option<char> {
///         if let Self::Fruit(letter) = self { Some(letter) } else { None }
///     }
///
///     fn gravity(self) -> Gravity {
///         if let Self::Wall = self { Gravity::Fixed } else { Gravity::Falls }
///     }
/// }
/// ```
pub trait Tile: Copy + 'static {
    /// What the tiles of a run have in common.
    type Colour: Copy + PartialEq;

    /// What it matches. A tile with no colour joins no run.
    fn colour(self) -> Option<Self::Colour>;

    /// Whether it falls, stays fixed or is a hole. By default it falls.
    #[inline(always)]
    fn gravity(self) -> Gravity {
        Gravity::Falls
    }

    /// Whether a player may swap it. By default, only a tile that falls can be swapped.
    #[inline(always)]
    fn can_swap(self) -> bool {
        matches!(self.gravity(), Gravity::Falls)
    }
}

/// What a [`Tile`] does when there is a gap under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Gravity {
    /// It falls into the gap.
    Falls,
    /// It stays until it is cleared, and holds up the tiles above it. New tiles for the
    /// cells under it come out from beneath it.
    Fixed,
    /// It is no part of the board, and other tiles fall past it. It is never matched,
    /// swapped or cleared, whatever its colour is and whatever `can_swap` says.
    Hole,
}

#[inline(always)]
pub(super) fn is_hole(tile: impl Tile) -> bool {
    matches!(tile.gravity(), Gravity::Hole)
}

/// The colour by which `tile` joins a run.
#[inline(always)]
pub(super) fn colour_of<T: Tile>(tile: T) -> Option<T::Colour> {
    if is_hole(tile) { None } else { tile.colour() }
}

#[inline(always)]
pub(super) fn is_swappable(tile: impl Tile) -> bool {
    tile.can_swap() && !is_hole(tile)
}
