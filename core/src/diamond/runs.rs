//! A run's colour and ends, found a tile at a time once the masks have shown where to look.

use super::tile::{colour_of, is_gem, is_wild, joins};
use super::verdict::SHORTEST_RUN;
use super::{Board, Run, Tile};
use crate::Direction::{self, East, North, South, West};
use crate::Pos;

/// How far the search for a run goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// To the run's ends.
    Whole,
    /// Only far enough to know that there is a run, so that a long one costs no more than a short.
    Near,
}

/// The direction of a run that lies this way.
#[inline(always)]
pub(super) const fn line_of(way: Direction) -> Direction {
    if matches!(way, West | East) { East } else { South }
}

impl<const ROWS: usize, const COLS: usize, T: Tile> Board<ROWS, COLS, T> {
    /// Every run on the board, in the reading order of their starts, and across before down.
    pub fn runs(&self) -> impl Iterator<Item = Run<T::Colour>> {
        self.cells_in_threes().iter().flat_map(move |pos| {
            let at = Self::number(pos);
            [East, South].into_iter().filter_map(move |way| {
                // Measuring a run at each of its cells would be quadratic in its length.
                self.run(at, at, way, Reach::Near).filter(|run| run.start == pos)?;
                self.run(at, at, way, Reach::Whole)
            })
        })
    }

    pub(super) fn has_run(&self) -> bool {
        let cells = self.cells_in_threes();
        !cells.is_empty()
            && (self.wild_tiles() == 0 || cells.iter().any(|pos| self.is_matched(pos)))
    }

    pub(super) fn is_matched(&self, pos: Pos) -> bool {
        let at = Self::number(pos);
        self.first_run(at, at, Reach::Near).is_some()
    }

    /// The first run through cell `at`, once its tile has changed places with that at `from`.
    #[inline(always)]
    pub(super) fn first_run(&self, at: usize, from: usize, reach: Reach) -> Option<Run<T::Colour>> {
        if is_gem::<T>() {
            // With a copy for each direction, a small chip checks a swap far sooner.
            match self.run_inline(at, from, East, reach) {
                None => self.run_inline(at, from, South, reach),
                across => across,
            }
        } else {
            self.ways(from).iter().find_map(|&way| self.run(at, from, way, reach))
        }
    }

    /// Whether there is such a cell, and its tile would join a run of this colour.
    #[inline]
    pub(super) fn joins(&self, cell: usize, colour: T::Colour) -> bool {
        match self.gems.as_flattened().get(cell) {
            Some(&tile) => joins(tile, colour),
            None => false,
        }
    }

    /// The ways to look for runs of the tile in `cell`. A wild one may have a colour on each side.
    #[inline(always)]
    pub(super) fn ways(&self, cell: usize) -> &'static [Direction] {
        let is_wild = self.gems.as_flattened().get(cell).copied().is_some_and(is_wild);
        if is_wild { &[West, East, North, South] } else { &[East, South] }
    }

    /// The run through cell `at` in line with `way`, once its tile has changed places with that at
    /// `from`. A wild tile takes the first colour that lies that way.
    #[inline(never)]
    pub(super) fn run(
        &self,
        at: usize,
        from: usize,
        way: Direction,
        reach: Reach,
    ) -> Option<Run<T::Colour>> {
        self.run_inline(at, from, way, reach)
    }

    #[inline(always)]
    fn run_inline(
        &self,
        at: usize,
        from: usize,
        way: Direction,
        reach: Reach,
    ) -> Option<Run<T::Colour>> {
        let tiles = self.gems.as_flattened();
        let direction = line_of(way);
        let step = if direction == East { 1 } else { COLS };
        let is_in_line = |cell| direction == South || cell / COLS == at / COLS;
        let (mut source, mut cell) = (tiles[from], at);
        while is_wild(source) {
            cell = cell.wrapping_add_signed(way.offset(COLS));
            source =
                *tiles.get(if cell == from { at } else { cell }).filter(|_| is_in_line(cell))?;
        }
        let gem = colour_of(source)?;
        // The run ends at `from`, unless the tile that has gone there joins it too.
        let end = if self.joins(at, gem) { at } else { from };
        let matches = |cell| self.joins(cell, gem) && cell != end && is_in_line(cell);
        let (mut before, mut after) = (at.wrapping_sub(step), at.wrapping_add(step));
        if is_gem::<T>() && !matches(before) && !matches(after) {
            // The usual case. Other tiles leave it to the loops, which takes less flash.
            return None;
        }
        let is_in_reach = |distance| reach == Reach::Whole || distance < SHORTEST_RUN * step;
        while is_in_reach(at.wrapping_sub(before)) && matches(before) {
            before = before.wrapping_sub(step);
        }
        while is_in_reach(after.wrapping_sub(at)) && matches(after) {
            after = after.wrapping_add(step);
        }
        let first = before.wrapping_add(step);
        let distance = after.wrapping_sub(first);
        if distance < SHORTEST_RUN * step {
            return None;
        }
        let len = if direction == East { distance } else { distance / COLS };
        Some(Run { gem, start: Self::position(first), direction, len })
    }
}
