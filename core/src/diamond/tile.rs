//! What the engine must know about the contents of a cell.

use core::any::TypeId;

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
    /// What the tiles of a run have in common. Two colours that equal a third must be equal, so
    /// do not write one that equals them all: use [`is_wild`](Self::is_wild). With
    /// [`Gem`](super::Gem) as the colour, a board of up to 8x8 is searched fastest.
    type Colour: Copy + PartialEq;

    /// What it matches. A tile with no colour joins no run, unless it is wild.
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

    /// Whether it joins a run of any colour, whatever its own. By default it does not.
    ///
    /// The other tiles of a run must have one colour, and there must be at least one of them. So
    /// red, wild, blue is no run, nor are three wild tiles alone, but a red one beside those makes
    /// a run of four. In red, red, wild, blue, blue, the wild tile is in two runs and two matches.
    #[inline(always)]
    fn is_wild(self) -> bool {
        false
    }

    /// Whether a deal and a shuffle leave it in its cell even though it falls and can be swapped,
    /// as they must an ingredient on its way to the bottom. By default they do not.
    #[inline(always)]
    fn outlives_deal(self) -> bool {
        false
    }
}

/// What a [`Tile`] does when there is a gap under it. Nothing slides sideways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Gravity {
    /// It falls into the gap.
    Falls,
    /// It stays until it is cleared, and holds up the tiles above it. The cells under it are a
    /// column of their own, whose new tiles come out from beneath it. It joins runs if it has a
    /// colour, and is cleared like any other tile, so leave a wall out of the cells that you clear.
    Fixed,
    /// It is no part of the board: it ends a run, and other tiles fall past it. It is never
    /// matched, swapped or cleared, whatever the other methods of [`Tile`] say.
    Hole,
}

/// It depends on the type alone, so an optimised build has no test here.
#[inline(always)]
pub(super) fn is_gem<T: Tile>() -> bool {
    TypeId::of::<T>() == TypeId::of::<super::Gem>()
}

#[inline(always)]
pub(super) fn is_hole(tile: impl Tile) -> bool {
    matches!(tile.gravity(), Gravity::Hole)
}

#[inline(always)]
pub(super) fn is_wild(tile: impl Tile) -> bool {
    tile.is_wild() && !is_hole(tile)
}

/// The colour that `tile` gives a run.
#[inline(always)]
pub(super) fn colour_of<T: Tile>(tile: T) -> Option<T::Colour> {
    if is_hole(tile) || tile.is_wild() { None } else { tile.colour() }
}

#[inline(always)]
pub(super) fn joins<T: Tile>(tile: T, colour: T::Colour) -> bool {
    colour_of(tile) == Some(colour) || is_wild(tile)
}

#[inline(always)]
pub(super) fn is_swappable(tile: impl Tile) -> bool {
    tile.can_swap() && !is_hole(tile)
}
