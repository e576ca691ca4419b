//! The board, its runs and the swap rule.

use core::fmt::{self, Write};

use super::{Gem, Run, Swap, Verdict};
use crate::{Direction, Pos};

/// `ROWS` by `COLS` gems, a byte each. It displays as lines of letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Board<const ROWS: usize = 8, const COLS: usize = 8> {
    pub(super) gems: [[Gem; COLS]; ROWS],
}

impl<const ROWS: usize, const COLS: usize> Board<ROWS, COLS> {
    /// A board of these rows. It may hold runs.
    pub const fn new(gems: [[Gem; COLS]; ROWS]) -> Self {
        Self { gems }
    }

    /// A board of these rows of capitals, or `None` if one names no gem.
    pub fn from_letters(rows: [&[u8; COLS]; ROWS]) -> Option<Self> {
        let mut gems = [[Gem::Red; COLS]; ROWS];
        for (gem, &letter) in gems.as_flattened_mut().iter_mut().zip(rows.into_iter().flatten()) {
            *gem = Gem::from_letter(letter)?;
        }
        Some(Self { gems })
    }

    /// The gems, row by row.
    pub const fn gems(&self) -> &[[Gem; COLS]; ROWS] {
        &self.gems
    }

    /// The gem at `pos`, or `None` off the board.
    pub fn get(&self, pos: Pos) -> Option<Gem> {
        self.gems.get(pos.row)?.get(pos.col).copied()
    }

    /// Every cell, in reading order.
    pub fn cells() -> impl Iterator<Item = Pos> {
        (0..ROWS).flat_map(|row| (0..COLS).map(move |col| Pos::new(row, col)))
    }

    /// The board after `swap`, legal or not, or `None` if a cell is off it.
    pub fn swapped(&self, Swap(a, b): Swap) -> Option<Self> {
        let (first, second) = (self.get(a)?, self.get(b)?);
        let mut gems = self.gems;
        gems[a.row][a.col] = second;
        gems[b.row][b.col] = first;
        Some(Self { gems })
    }

    /// The swap rule: the cells share a side, and afterwards a run passes
    /// through one of them. A run elsewhere does not count.
    pub fn check(&self, swap: Swap) -> Verdict {
        let Swap(a, b) = swap;
        let Some(after) = self.swapped(swap) else { return Verdict::OffBoard };
        if a.row.abs_diff(b.row) + a.col.abs_diff(b.col) != 1 {
            return Verdict::NotNeighbours;
        }
        (after.run_across(a).or_else(|| after.run_down(a)))
            .or_else(|| after.run_across(b))
            .or_else(|| after.run_down(b))
            .map_or(Verdict::NoRun, Verdict::Legal)
    }

    /// Every run on the board, in the reading order of their starts.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        Self::cells().flat_map(|pos| {
            let through = [self.run_across(pos), self.run_down(pos)];
            through.into_iter().flatten().filter(move |run| run.start == pos)
        })
    }

    /// Which cells are in a run.
    pub(super) fn matched(&self) -> [[bool; COLS]; ROWS] {
        let mut matched = [[false; COLS]; ROWS];
        for pos in Self::cells() {
            matched[pos.row][pos.col] =
                self.run_across(pos).or_else(|| self.run_down(pos)).is_some();
        }
        matched
    }

    fn run_across(&self, Pos { row, col }: Pos) -> Option<Run> {
        let gem = self.gems[row][col];
        let (first, len) = stretch(col, COLS, |col| self.gems[row][col] == gem)?;
        Some(Run { gem, start: Pos::new(row, first), direction: Direction::East, len })
    }

    fn run_down(&self, Pos { row, col }: Pos) -> Option<Run> {
        let gem = self.gems[row][col];
        let (first, len) = stretch(row, ROWS, |row| self.gems[row][col] == gem)?;
        Some(Run { gem, start: Pos::new(first, col), direction: Direction::South, len })
    }
}

/// The start and length of the matching stretch round `at` on a line, if it is a run.
fn stretch(at: usize, line: usize, matches: impl Fn(usize) -> bool) -> Option<(usize, usize)> {
    let (mut first, mut end) = (at, at + 1);
    while first > 0 && matches(first - 1) {
        first -= 1;
    }
    while end < line && matches(end) {
        end += 1;
    }
    (end - first >= Run::SHORTEST).then_some((first, end - first))
}

impl<const ROWS: usize, const COLS: usize> fmt::Display for Board<ROWS, COLS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.gems.iter().try_for_each(|row| {
            row.iter().try_for_each(|gem| f.write_char(gem.letter().into()))?;
            f.write_char('\n')
        })
    }
}
