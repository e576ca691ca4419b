//! Cases as values, for the commands that make or change them.

mod grid;
mod input;

use std::fmt;

pub use grid::Grid;
use gridfall_core::diamond::{Board, Swap};
pub use input::Input;

/// One case that keeps its statement's promises. It displays as strict input.
#[derive(Clone)]
pub enum Case {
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
