//! Matches: the runs of a board, joined where they share cells.

use core::cmp::Reverse;

use super::{Board, Gem, Run, Tile};
use crate::{Direction, Pos};

/// A run, with all the runs that are joined to it by shared cells, as in an L, a T or a +.
/// Runs that only lie side by side are separate matches. `C` is the tiles' [`Tile::Colour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Match<const ROWS: usize = 8, const COLS: usize = 8, C = Gem> {
    /// Its longest run, which has the match's colour. Of several, this is the first in the
    /// order of [`Board::runs`].
    pub longest: Run<C>,
    /// The first cell in reading order that two of its runs share, or `None` for a single run.
    pub crossing: Option<Pos>,
    has_cell: [[bool; COLS]; ROWS],
}

impl<const ROWS: usize, const COLS: usize, C> Match<ROWS, COLS, C> {
    /// Its cells, each once, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        Board::<ROWS, COLS>::cells().filter(move |pos| self.has_cell[pos.row][pos.col])
    }
}

impl<const ROWS: usize, const COLS: usize, T: Tile> Board<ROWS, COLS, T> {
    /// Every match, in the reading order of their first cells. The iterator has its own copy
    /// of the board, so a loop over it may [`set`](Self::set) cells.
    pub fn matches(
        &self,
    ) -> impl Iterator<Item = Match<ROWS, COLS, T::Colour>> + use<ROWS, COLS, T> {
        let (board, mut is_seen) = (*self, [[false; COLS]; ROWS]);
        Self::cells().filter_map(move |pos| {
            if is_seen[pos.row][pos.col] { None } else { board.match_at(pos, &mut is_seen) }
        })
    }

    /// Spreads from `first` along every run that it meets, and marks those cells as seen.
    fn match_at(
        &self,
        first: Pos,
        is_seen: &mut [[bool; COLS]; ROWS],
    ) -> Option<Match<ROWS, COLS, T::Colour>> {
        let rank = |run: Run<_>| (Reverse(run.len), run.start, run.direction == Direction::South);
        let [across, down] = self.whole_runs_through(first);
        let mut longest = across.or(down)?;
        let (mut crossing, mut has_cell) = (None, [[false; COLS]; ROWS]);

        let mut next = Some(first);
        while let Some(pos) = next {
            is_seen[pos.row][pos.col] = true;
            let runs = self.whole_runs_through(pos);
            if runs.iter().all(Option::is_some) && crossing.is_none_or(|other| pos < other) {
                crossing = Some(pos);
            }
            for run in runs.into_iter().flatten() {
                run.cells().for_each(|cell| has_cell[cell.row][cell.col] = true);
                if rank(run) < rank(longest) {
                    longest = run;
                }
            }
            next = Self::cells().find(|&Pos { row, col }| has_cell[row][col] && !is_seen[row][col]);
        }
        Some(Match { longest, crossing, has_cell })
    }
}
