//! The small picture on a page of help.

use super::{Cell, Figure, Look, Mark, Piece};
use crate::diamond::Gem;
use crate::domino::hits;
use crate::{Direction, Pos};

/// A few cells of a board, at most eight by three, and often a move that is about to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// A character for each cell: one from `key`, a gem's capital, or `.` for nothing.
    pub rows: &'static [&'static str],
    /// What the other characters stand for.
    pub key: &'static [(char, Look)],
    /// The cell whose piece is held, and the way that it is about to go.
    pub held: Option<(Pos, Direction)>,
}

impl Sketch {
    /// Its rows and its columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.first().map_or(0, |row| row.len()))
    }

    /// Each cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let (rows, cols) = self.size();
        (0..rows * cols).map(move |i| self.cell(Pos::new(i / cols, i % cols)))
    }

    fn cell(&self, pos: Pos) -> Cell {
        let Look { figure, ground } = self.look(pos);
        let piece = figure.map(|figure| Piece::at_rest(figure, pos));
        let cell = Cell { piece, ground, ..Cell::empty(pos) };
        let Some((held, aim)) = self.held else { return cell };
        let is_domino = matches!(self.look(held).figure, Some(Figure::Aimed(_)));
        let reach = if is_domino { hits(aim) } else { [aim; 3] };
        if pos == held {
            Cell { mark: Mark::Held, arrow: Some(aim), ..cell }
        } else if reach.iter().any(|&way| held.step(way) == pos) {
            Cell { mark: Mark::Target, ..cell }
        } else {
            cell
        }
    }

    fn look(&self, pos: Pos) -> Look {
        let row = self.rows.get(pos.row).copied().unwrap_or_default();
        let letter = row.as_bytes().get(pos.col).copied().unwrap_or(b'.');
        match self.key.iter().find(|&&(other, _)| other == char::from(letter)) {
            Some(&(_, look)) => look,
            None => Look { figure: Gem::from_letter(letter).map(Figure::Gem), ground: None },
        }
    }
}
