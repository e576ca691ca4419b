//! The board and the swap rule.

use core::fmt::{self, Write};

use super::runs::Reach;
use super::tile::{colour_of, is_gem, is_swappable, is_wild};
use super::{Gem, Swap, Tile, Verdict};
use crate::Pos;

/// `ROWS` by `COLS` tiles. By default they are gems, a byte each, and the board then displays
/// as lines of letters. [The module's page](super) lists the steps for tiles of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// So that a Cortex-M0 copies it by words.
#[repr(align(4))]
pub struct Board<const ROWS: usize = 8, const COLS: usize = 8, T = Gem> {
    pub(super) gems: [[T; COLS]; ROWS],
}

impl<const ROWS: usize, const COLS: usize> Board<ROWS, COLS> {
    /// A board of these rows of capitals, or `None` if one names no gem.
    pub fn from_letters(rows: [&[u8; COLS]; ROWS]) -> Option<Self> {
        let mut gems = [[Gem::Red; COLS]; ROWS];
        for (gem, &letter) in gems.as_flattened_mut().iter_mut().zip(rows.into_iter().flatten()) {
            *gem = Gem::from_letter(letter)?;
        }
        Some(Self { gems })
    }
}

impl<const ROWS: usize, const COLS: usize, T: Tile> Board<ROWS, COLS, T> {
    /// A board of these rows. It may hold runs.
    pub const fn new(gems: [[T; COLS]; ROWS]) -> Self {
        Self { gems }
    }

    /// The tiles, row by row.
    pub const fn gems(&self) -> &[[T; COLS]; ROWS] {
        &self.gems
    }

    /// The tile at `pos`, or `None` off the board.
    pub fn get(&self, pos: Pos) -> Option<T> {
        self.gems.get(pos.row)?.get(pos.col).copied()
    }

    /// Puts `tile` at `pos` and returns the tile that was there, or `None` off the board.
    pub fn set(&mut self, pos: Pos, tile: T) -> Option<T> {
        Some(core::mem::replace(self.gems.get_mut(pos.row)?.get_mut(pos.col)?, tile))
    }

    /// Every cell, in reading order.
    pub fn cells() -> impl Iterator<Item = Pos> {
        (0..ROWS * COLS).map(Self::position)
    }

    /// Cells are numbered in reading order.
    #[inline(always)]
    pub(super) const fn number(pos: Pos) -> usize {
        // It cannot overflow, and checking that costs a Cortex-M0 a call.
        pos.row.wrapping_mul(COLS).wrapping_add(pos.col)
    }

    /// The cell with this number.
    #[inline(always)]
    pub(super) const fn position(cell: usize) -> Pos {
        Pos::new(cell / COLS, cell % COLS)
    }

    /// The board after `swap`, legal or not, or `None` if a cell is off it.
    pub fn swapped(&self, swap: Swap) -> Option<Self> {
        let mut board = *self;
        board.swap(swap).map(|()| board)
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, Swap(a, b): Swap) -> Option<()> {
        (self.gems[a.row][a.col], self.gems[b.row][b.col]) = (self.get(b)?, self.get(a)?);
        Some(())
    }

    /// The swap rule: the cells share a side, both tiles can be swapped, and afterwards a run
    /// passes through one of them. A run elsewhere does not count.
    #[inline(always)]
    pub fn check(&self, Swap(a, b): Swap) -> Verdict<T::Colour> {
        if a.row >= ROWS || a.col >= COLS || b.row >= ROWS || b.col >= COLS {
            return Verdict::OffBoard;
        }
        let step = (b.row.wrapping_sub(a.row), b.col.wrapping_sub(a.col));
        // The board is not copied, which would cost a small chip most of the time.
        let (a, b) = (a.row * COLS + a.col, b.row * COLS + b.col);
        // An arm for each way, in which `aside` is a constant, and so takes no register.
        let may_run = match step {
            (0, 1 | usize::MAX) => self.may_run(a, b, COLS) || self.may_run(b, a, COLS),
            (1 | usize::MAX, 0) => self.may_run(a, b, 1) || self.may_run(b, a, 1),
            _ => return Verdict::NotNeighbours,
        };
        let gems = self.gems.as_flattened();
        if !is_swappable(gems[a]) || !is_swappable(gems[b]) {
            return Verdict::CannotSwap;
        }
        if may_run { self.measure(a, b) } else { Verdict::NoRun }
    }

    /// A quick test that rules out most swaps: whether the tile at `from`, come to `at`, has
    /// two like it in line. It takes no notice of where rows end, so it may be too hopeful.
    #[inline(always)]
    fn may_run(&self, at: usize, from: usize, aside: usize) -> bool {
        let tile = self.gems.as_flattened()[from];
        // On a chip, each further type of tile would pay a kilobyte of flash for it.
        if !(is_gem::<T>() || cfg!(fast_paths)) || is_wild(tile) {
            return true;
        }
        let Some(colour) = colour_of(tile) else { return false };
        let matches = |cell| self.joins(cell, colour);
        let ahead = at.wrapping_sub(from);
        let (front, left, right) =
            (at.wrapping_add(ahead), at.wrapping_sub(aside), at.wrapping_add(aside));
        matches(front) && (matches(at) || matches(front.wrapping_add(ahead)))
            || if matches(left) {
                matches(left.wrapping_sub(aside)) || matches(right)
            } else {
                matches(right) && matches(right.wrapping_add(aside))
            }
    }

    /// The verdict on neighbours `a` and `b`.
    #[inline(never)]
    pub(super) fn measure(&self, a: usize, b: usize) -> Verdict<T::Colour> {
        // Not by combinators, through which a Cortex-M0 copies the run several times.
        if let Some(run) = self.first_run(a, b, Reach::Whole) {
            Verdict::Legal(run)
        } else if let Some(run) = self.first_run(b, a, Reach::Whole) {
            Verdict::Legal(run)
        } else {
            Verdict::NoRun
        }
    }
}

impl<const ROWS: usize, const COLS: usize> fmt::Display for Board<ROWS, COLS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.gems.iter().try_for_each(|row| {
            row.iter().try_for_each(|gem| f.write_char(gem.letter().into()))?;
            f.write_char('\n')
        })
    }
}
