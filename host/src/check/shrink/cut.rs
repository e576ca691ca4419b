//! The ways to make an input smaller. Each leaves it valid.

use std::ops::Range;

use gridfall_core::Pos;

use crate::case::{Grid, Input};
use crate::failure::{Failure, Result};
use crate::storage;

/// A sequence in an input, of which a part can be cut out.
#[derive(Clone)]
pub(super) enum Sequence {
    Cases,
    /// The same in each of the grids with these indices.
    InGrids(Range<usize>, Axis),
}

#[derive(Clone, Copy)]
pub(super) enum Axis {
    Rows,
    Cols,
    /// Counted in reading order.
    Dominoes,
}

impl Sequence {
    /// Of several grids, it is the longest one's.
    pub(super) fn len(&self, input: &Input) -> Result<usize> {
        let Self::InGrids(chosen, axis) = self else { return Ok(input.case_count()) };
        let mut longest = 0;
        for index in chosen.clone() {
            longest = longest.max(axis.len(&input.grid(index)?));
        }
        Ok(longest)
    }

    /// The input without `part` of this sequence. A sequence that would lose all stays whole.
    pub(super) fn cut(&self, input: &Input, part: Range<usize>) -> Result<Input> {
        let Self::InGrids(chosen, axis) = self else {
            let part = removable(&part, input.case_count());
            return input.filtered(|index| !part.contains(&index));
        };
        let mut smaller = Input::empty(input.problem());
        for index in input.indices() {
            if chosen.contains(&index) {
                smaller.push(axis.cut(&input.grid(index)?, &part)?.to_string().as_bytes())?;
            } else {
                smaller.push(input.case(index))?;
            }
        }
        Ok(smaller)
    }
}

impl Axis {
    fn len(self, grid: &Grid) -> usize {
        match self {
            Self::Rows => grid.size().0,
            Self::Cols => grid.size().1,
            Self::Dominoes => grid.dominoes().count(),
        }
    }

    /// If the pushed domino goes, the push passes to the first domino to fall of those that
    /// stay. If none of them fell, a domino is put as near as can be to the old push.
    fn cut(self, grid: &Grid, part: &Range<usize>) -> Result<Grid> {
        let part = removable(part, self.len(grid));
        let mut cells = grid.cells.clone();
        match self {
            Self::Rows => drop(cells.drain(part.clone())),
            Self::Cols => {
                for row in &mut cells {
                    row.drain(part.clone());
                }
            }
            Self::Dominoes => {
                for pos in grid.dominoes().take(part.end).skip(part.start) {
                    cells[pos.row][pos.col] = false;
                }
            }
        }
        let moved = |pos @ Pos { row, col }| match self {
            Self::Rows => Some(Pos::new(closed_up(row, &part)?, col)),
            Self::Cols => Some(Pos::new(row, closed_up(col, &part)?)),
            Self::Dominoes => cells[row][col].then_some(pos),
        };

        let mut chain = storage::chain();
        let mut push = None;
        grid.load(&mut chain).map_err(Failure::other)?;
        let traced = chain.trace(|_, fall| {
            if push.is_none() {
                push = moved(fall.pos).map(|pos| (pos, fall.direction));
            }
        });
        traced.map_err(Failure::other)?;

        let (old, direction) = grid.push;
        let nearest = Pos::new(old.row.min(cells.len() - 1), old.col.min(cells[0].len() - 1));
        let (pos, direction) = push.unwrap_or((nearest, direction));
        cells[pos.row][pos.col] = true;
        Ok(Grid { cells, push: (pos, direction) }.untied())
    }
}

/// As much of `part` as a sequence of `len` has, or nothing if that is all of it.
fn removable(part: &Range<usize>, len: usize) -> Range<usize> {
    let part = part.start.min(len)..part.end.min(len);
    if part.len() == len { 0..0 } else { part }
}

/// Where an index is once `part` has gone, unless it has gone too.
fn closed_up(index: usize, part: &Range<usize>) -> Option<usize> {
    if part.contains(&index) {
        None
    } else if index < part.start {
        Some(index)
    } else {
        Some(index - part.len())
    }
}
