//! The board, its runs and the swap rule.

use core::fmt::{self, Write};

use super::tile::{colour_of, is_swappable};
use super::verdict::SHORTEST_RUN;
use super::{Gem, Run, Swap, Tile, Verdict};
use crate::{Direction, Pos};

/// How far the search for a run goes.
type Reach = bool;
/// To the run's ends.
const WHOLE: Reach = true;
/// Only far enough to know that there is a run, so that a long one costs no more than a short.
const NEAR: Reach = false;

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
        (0..ROWS).flat_map(|row| (0..COLS).map(move |col| Pos::new(row, col)))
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
    #[inline]
    pub fn check(&self, swap: Swap) -> Verdict<T::Colour> {
        self.verdict::<WHOLE>(swap)
    }

    /// `check(swap).is_legal()`, in constant time.
    pub(super) fn is_legal(&self, swap: Swap) -> bool {
        self.verdict::<NEAR>(swap).is_legal()
    }

    #[inline(always)]
    fn verdict<const REACH: Reach>(&self, Swap(a, b): Swap) -> Verdict<T::Colour> {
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
        if may_run { self.measure::<REACH>(a, b) } else { Verdict::NoRun }
    }

    /// A quick test that rules out most swaps: whether the tile at `from`, come to `at`, has
    /// two like it in line. It takes no notice of where rows end, so it may be too hopeful.
    #[inline(always)]
    fn may_run(&self, at: usize, from: usize, aside: usize) -> bool {
        let gems = self.gems.as_flattened();
        let Some(colour) = colour_of(gems[from]) else { return false };
        let matches = |cell| self.has_colour(cell, colour);
        let ahead = at.wrapping_sub(from);
        let (front, left, right) =
            (at.wrapping_add(ahead), at.wrapping_sub(aside), at.wrapping_add(aside));
        matches(front) && (matches(front.wrapping_add(ahead)) || matches(at))
            || if matches(left) {
                matches(left.wrapping_sub(aside)) || matches(right)
            } else {
                matches(right) && matches(right.wrapping_add(aside))
            }
    }

    #[inline(always)]
    fn has_colour(&self, cell: usize, colour: T::Colour) -> bool {
        match self.gems.as_flattened().get(cell) {
            Some(&tile) => colour_of(tile) == Some(colour),
            None => false,
        }
    }

    /// The verdict on neighbours `a` and `b`.
    #[inline(never)]
    fn measure<const REACH: Reach>(&self, a: usize, b: usize) -> Verdict<T::Colour> {
        let gems = self.gems.as_flattened();
        let (to_a, to_b) = if colour_of(gems[a]) == colour_of(gems[b]) { (a, b) } else { (b, a) };
        // Not by combinators, through which a Cortex-M0 copies the run several times.
        if let Some(run) = self.first_run::<REACH>(a, to_a) {
            Verdict::Legal(run)
        } else if let Some(run) = self.first_run::<REACH>(b, to_b) {
            Verdict::Legal(run)
        } else {
            Verdict::NoRun
        }
    }

    #[inline(always)]
    fn first_run<const REACH: Reach>(&self, at: usize, from: usize) -> Option<Run<T::Colour>> {
        match self.run_across::<REACH>(at, from) {
            None => self.run_down::<REACH>(at, from),
            across => across,
        }
    }

    /// Every run on the board, in the reading order of their starts, and across before down.
    pub fn runs(&self) -> impl Iterator<Item = Run<T::Colour>> {
        Self::cells().flat_map(|pos| {
            let starts_here = move |run: &Run<_>| run.start == pos;
            // Measuring a run at each of its cells would be quadratic in its length.
            let is_start = self.runs_through::<NEAR>(pos).iter().flatten().any(starts_here);
            let runs = if is_start { self.whole_runs_through(pos) } else { [None; 2] };
            runs.into_iter().flatten().filter(starts_here)
        })
    }

    pub(super) fn has_run(&self) -> bool {
        Self::cells().any(|pos| self.is_matched(pos))
    }

    pub(super) fn is_matched(&self, pos: Pos) -> bool {
        // Not by `runs_through`, so that a build for size has no code to describe the runs.
        let at = pos.row * COLS + pos.col;
        self.run_across::<NEAR>(at, at).is_some() || self.run_down::<NEAR>(at, at).is_some()
    }

    /// The run across and the run down that `pos` is in.
    pub(super) fn whole_runs_through(&self, pos: Pos) -> [Option<Run<T::Colour>>; 2] {
        self.runs_through::<WHOLE>(pos)
    }

    fn runs_through<const REACH: Reach>(&self, pos: Pos) -> [Option<Run<T::Colour>>; 2] {
        let at = pos.row * COLS + pos.col;
        [self.run_across::<REACH>(at, at), self.run_down::<REACH>(at, at)]
    }

    #[inline(always)]
    fn run_across<const REACH: Reach>(&self, at: usize, from: usize) -> Option<Run<T::Colour>> {
        self.run::<REACH>(at, from, Direction::East, 1, |other| other / COLS == at / COLS)
    }

    #[inline(always)]
    fn run_down<const REACH: Reach>(&self, at: usize, from: usize) -> Option<Run<T::Colour>> {
        self.run::<REACH>(at, from, Direction::South, COLS, |_| true)
    }

    /// The run through cell `at`, once the tile at `from` has come there and left
    /// another colour behind. Cells are numbered in reading order.
    #[inline(always)]
    fn run<const REACH: Reach>(
        &self,
        at: usize,
        from: usize,
        direction: Direction,
        step: usize,
        is_in_line: impl Fn(usize) -> bool,
    ) -> Option<Run<T::Colour>> {
        let gem = colour_of(self.gems.as_flattened()[from])?;
        let matches = |cell| self.has_colour(cell, gem) && cell != from && is_in_line(cell);
        let (mut before, mut after) = (at.wrapping_sub(step), at.wrapping_add(step));
        if !matches(before) && !matches(after) {
            // The usual case, which is quicker so than through the loops.
            return None;
        }
        let is_in_reach = |distance| REACH == WHOLE || distance < SHORTEST_RUN * step;
        while is_in_reach(at.wrapping_sub(before)) && matches(before) {
            before = before.wrapping_sub(step);
        }
        while is_in_reach(after.wrapping_sub(at)) && matches(after) {
            after = after.wrapping_add(step);
        }
        if after.wrapping_sub(before) <= SHORTEST_RUN * step {
            return None;
        }
        let first = before.wrapping_add(step);
        let start = Pos::new(first / COLS, first % COLS);
        Some(Run { gem, start, direction, len: after.wrapping_sub(first) / step })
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
