//! Cases as values, for the commands that make or change them.

mod grid;
mod input;

use std::fmt;

pub(crate) use grid::Grid;
use gridfall_core::Direction;
use gridfall_core::diamond::{Board, Swap};
pub(crate) use input::Input;

/// The two lines that can answer a Diamond case.
pub(crate) const DIAMOND_ANSWERS: [&str; 2] = ["Ok!\n", "Illegal move!\n"];

/// Whether a row of a DomiNo Grid answer can have this byte.
pub(crate) fn is_answer_cell(byte: u8) -> bool {
    matches!(byte, b'.' | b'X') || Direction::ALL.iter().any(|way| way.letter() == byte)
}

/// One case that meets its statement's constraints. It displays as strict input.
#[derive(Clone)]
pub(crate) enum Case {
    Domino(Grid),
    Diamond(Board, Swap),
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Domino(grid) => grid.fmt(f),
            Self::Diamond(board, swap) => writeln!(f, "{board}{swap}"),
        }
    }
}
