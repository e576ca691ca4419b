//! A DomiNo Grid case before its push.

use std::fmt;

use gridfall_core::domino::plots::{Plot, strike};
use gridfall_core::domino::{Cell, Error};
use gridfall_core::judge::DominoCase;
use gridfall_core::{Direction, Pos};

use crate::storage::Chain;

#[derive(Clone)]
pub(crate) struct Grid {
    /// Where the dominoes are, row by row.
    pub cells: Vec<Vec<bool>>,
    pub push: (Pos, Direction),
}

impl Grid {
    /// The pushed cell has a domino, whatever `has_domino` says.
    pub(crate) fn new(
        (rows, cols): (usize, usize),
        push: (Pos, Direction),
        mut has_domino: impl FnMut(Pos) -> bool,
    ) -> Self {
        let mut cell = |pos| has_domino(pos) || pos == push.0;
        let row = |row| (0..cols).map(|col| cell(Pos::new(row, col))).collect();
        Self { cells: (0..rows).map(row).collect(), push }
    }

    /// The case that a parser has just put in `chain`.
    pub(crate) fn parsed(case: &DominoCase, chain: &Chain) -> Self {
        let size = (chain.rows(), chain.cols());
        Self::new(size, (case.pos, case.direction), |pos| chain.get(pos) != Some(Cell::Empty))
    }

    /// Rows and columns.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.cells.len(), self.cells[0].len())
    }

    fn has_domino(&self, pos: Pos) -> bool {
        self.cells.get(pos.row).and_then(|row| row.get(pos.col)) == Some(&true)
    }

    pub(crate) fn dominoes(&self) -> impl Iterator<Item = Pos> {
        let (rows, cols) = self.size();
        let all = (0..rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)));
        all.filter(|&pos| self.has_domino(pos))
    }

    /// Sets the grid up in `chain`, and pushes.
    pub(crate) fn load(&self, chain: &mut Chain) -> Result<(), Error> {
        let (rows, cols) = self.size();
        chain.reset(rows, cols)?;
        self.dominoes().try_for_each(|pos| chain.place(pos))?;
        chain.push(self.push.0, self.push.1)
    }

    /// The grid with a gap wherever a tie would be. A gap changes every later wave, so
    /// this follows the waves itself: a chain cannot lose a domino while it runs.
    pub(crate) fn untied(mut self) -> Self {
        let cols = self.size().1;
        let index = |pos: Pos| pos.row * cols + pos.col;
        let plot = |&has_domino: &bool| if has_domino { Plot::Undecided } else { Plot::Empty };
        let mut plots = Vec::from_iter(self.cells.iter().flatten().map(plot));
        plots[index(self.push.0)] = Plot::Domino;
        let mut wave = vec![self.push];
        while !wave.is_empty() {
            let mut hit = Vec::new();
            strike(&wave, &mut plots, cols, &mut hit);
            wave.clear();
            for (pos, way) in hit {
                if plots[index(pos)] == Plot::HitOnce {
                    plots[index(pos)] = Plot::Domino;
                    wave.push((pos, way));
                } else {
                    self.cells[pos.row][pos.col] = false;
                }
            }
        }
        self
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((rows, cols), (pos, direction)) = (self.size(), self.push);
        writeln!(f, "{rows} {cols}")?;
        for row in &self.cells {
            let row: String = row.iter().map(|&domino| if domino { 'X' } else { '.' }).collect();
            writeln!(f, "{row}")?;
        }
        writeln!(f, "{} {} {}", pos.row + 1, pos.col + 1, char::from(direction.letter()))
    }
}
