//! Matches: the runs of a board, joined where they share cells.

use core::cmp::Reverse;

use super::masks::Cells;
use super::runs::{Reach, line_of};
use super::tile::colour_of;
use super::{Board, Gem, Run, Tile};
use crate::Direction::{self, East, South};
use crate::Pos;

/// A run, with all the runs that are joined to it by shared cells, as in an L, a T or a +.
/// Runs that only lie side by side are separate matches, and so are runs of two colours that share
/// a wild tile. `C` is the tiles' [`Tile::Colour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Match<const ROWS: usize = 8, const COLS: usize = 8, C = Gem> {
    /// Its longest run, which has the match's colour. Of several, this is the first in the
    /// order of [`Board::runs`].
    pub longest: Run<C>,
    /// The first cell in reading order that two of its runs share, or `None` for a single run.
    pub crossing: Option<Pos>,
    cells: Cells<ROWS, COLS>,
}

impl<const ROWS: usize, const COLS: usize, C> Match<ROWS, COLS, C> {
    /// Its cells, each once, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        self.cells.iter()
    }
}

impl<const ROWS: usize, const COLS: usize, T: Tile> Board<ROWS, COLS, T> {
    /// Every match, in the reading order of their first tiles that are not wild. The iterator has
    /// its own copy of the board, so a loop over it may [`set`](Self::set) cells.
    pub fn matches(
        &self,
    ) -> impl Iterator<Item = Match<ROWS, COLS, T::Colour>> + use<ROWS, COLS, T> {
        let (board, mut unseen) = (*self, self.cells_in_threes());
        core::iter::from_fn(move || {
            loop {
                if let Some(found) = board.match_at(unseen.pop()?) {
                    unseen.remove_all(&found.cells);
                    return Some(found);
                }
            }
        })
    }

    /// The match that the tile at `first` is in, unless it is wild.
    fn match_at(&self, first: Pos) -> Option<Match<ROWS, COLS, T::Colour>> {
        let gem = colour_of(self.get(first)?)?;
        let Match { longest, crossing, cells } = Match::spread(first, &|pos, direction| {
            let at = Self::number(pos);
            let mut ways = self.ways(at).iter().filter(|&&way| line_of(way) == direction);
            let run = ways
                .find_map(|&way| self.run(at, at, way, Reach::Whole).filter(|run| run.gem == gem));
            Some(run?.with_colour(()))
        })?;
        Some(Match { longest: longest.with_colour(gem), crossing, cells })
    }
}

impl<const ROWS: usize, const COLS: usize> Match<ROWS, COLS, ()> {
    /// Spreads from `first` along every run that it meets. `run_at` gives the run of the match's
    /// colour through a cell, across or down, so that all types of tile share this code.
    #[inline(never)]
    fn spread(first: Pos, run_at: &dyn Fn(Pos, Direction) -> Option<Run<()>>) -> Option<Self> {
        let rank = |run: Run<_>| (Reverse(run.len), run.start, run.direction == South);
        let (mut cells, mut to_visit) = (Cells::empty(), Cells::<ROWS, COLS>::empty());
        let (mut longest, mut crossing, mut next) = (None, None, Some(first));
        while let Some(pos) = next {
            for (along, athwart) in [(East, South), (South, East)] {
                let Some(run) = run_at(pos, along) else { continue };
                if longest.is_none_or(|other| rank(run) < rank(other)) {
                    longest = Some(run);
                }
                for cell in run.cells() {
                    if cells.insert(cell) && run_at(cell, athwart).is_some() {
                        crossing = Some(cell.min(crossing.unwrap_or(cell)));
                        to_visit.insert(cell);
                    }
                }
            }
            next = to_visit.pop();
        }
        Some(Self { longest: longest?, crossing, cells })
    }
}
