//! A chain reaction that has run, with the wave in which each domino fell.

use std::ops::Range;

use gridfall_core::Pos;
use gridfall_core::domino::{Cell, Stats};

use crate::failure::{Failure, Result};
use crate::storage::{Chain, filled};

pub(crate) struct Waves<'a> {
    pub chain: &'a Chain,
    pub stats: Stats,
    pub first_tie: Option<Pos>,
    /// The rows and the columns to show. At first that is all.
    pub shown: [Range<usize>; 2],
    /// For each cell: twice its wave, plus 1 for a tie.
    cells: Vec<u32>,
}

/// What there is to show of one cell.
pub(crate) struct Traced {
    pub cell: Cell,
    /// From 1, or 0 if nothing fell here.
    pub wave: usize,
    pub is_tied: bool,
}

impl<'a> Waves<'a> {
    pub(crate) fn trace(chain: &'a mut Chain) -> Result<Self> {
        let cols = chain.cols();
        let mut cells = filled(0, chain.rows() * cols).map_err(Failure::other)?;
        let mut first_tie = None;
        let stats = chain.trace(|wave, fall| {
            cells[fall.pos.row * cols + fall.pos.col] = 2 * wave as u32 + u32::from(fall.tied);
            first_tie = first_tie.or(fall.tied.then_some(fall.pos));
        });
        let shown = [0..chain.rows(), 0..cols];
        Ok(Self { chain, shown, stats: stats.map_err(Failure::other)?, first_tie, cells })
    }

    pub(crate) fn at(&self, pos: Pos) -> Traced {
        let packed = self.cells[pos.row * self.chain.cols() + pos.col] as usize;
        let cell = self.chain.get(pos).unwrap_or(Cell::Empty);
        Traced { cell, wave: packed / 2, is_tied: packed % 2 == 1 }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Traced>> {
        let row = move |row| self.shown[1].clone().map(move |col| self.at(Pos::new(row, col)));
        self.shown[0].clone().map(row)
    }

    /// In the whole grid.
    pub(crate) fn standing(&self) -> usize {
        self.chain.text().iter().filter(|&&cell| cell == b'X').count()
    }
}
