//! The small picture on a page of help.

use super::Figure;
use crate::diamond::Gem;
use crate::{Direction, Pos};

/// A few cells of a board, at most eight by three, and often a move that is about to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// A gem's letter, `X` for a domino, `-` for a beam, `@` for a bomb, `*` for a prism, or `.`.
    pub(super) rows: &'static [&'static [u8]],
    pub(super) held: Pos,
    pub(super) aim: Direction,
    pub(super) targets: &'static [Pos],
}

/// How a cell of a [`Sketch`] is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It is not.
    Plain,
    /// Its piece is held, and aims this way.
    Held(Direction),
    /// The held piece will hit it.
    Target,
}

impl Sketch {
    /// Its height in cells.
    pub const fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Its width.
    pub const fn cols(&self) -> usize {
        self.rows[0].len()
    }

    /// Each cell in reading order, with what is in it.
    pub fn cells(self) -> impl Iterator<Item = (Pos, Option<Figure>, Mark)> {
        let all =
            (0..self.rows() * self.cols()).map(move |i| Pos::new(i / self.cols(), i % self.cols()));
        all.map(move |pos| (pos, self.figure(pos), self.mark(pos)))
    }

    fn figure(&self, pos: Pos) -> Option<Figure> {
        match self.rows[pos.row][pos.col] {
            b'X' if pos == self.held => Some(Figure::Aimed(self.aim)),
            b'X' => Some(Figure::Standing),
            b'-' => Some(Figure::RowBeam(Gem::Red)),
            b'@' => Some(Figure::Bomb(Gem::Blue)),
            b'*' => Some(Figure::Prism),
            letter => Gem::from_letter(letter).map(Figure::Gem),
        }
    }

    fn mark(&self, pos: Pos) -> Mark {
        if pos == self.held {
            Mark::Held(self.aim)
        } else if self.targets.contains(&pos) {
            Mark::Target
        } else {
            Mark::Plain
        }
    }
}
