//! Cases as values, for the commands that make or change them.

mod grid;

use std::fmt;

pub use grid::Grid;
use gridfall_core::diamond::{Board, Swap};
use gridfall_core::judge::DominoWriter;

use crate::failure::{Failure, Result};
use crate::storage;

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

/// The judge's input.
pub fn input(cases: &[Case]) -> String {
    cases.iter().map(Case::to_string).collect()
}

/// The judge's output.
pub fn answer(cases: &[Case]) -> Result<Vec<u8>> {
    let (mut chain, mut writer, mut text) = (storage::chain(), DominoWriter::new(), Vec::new());
    for case in cases {
        let pieces = match case {
            Case::Domino(grid) => {
                grid.load(&mut chain).and_then(|()| chain.run()).map_err(Failure::other)?;
                [writer.gap(), chain.text()]
            }
            Case::Diamond(board, swap) => [board.check(*swap).answer().as_bytes(), b"\n"],
        };
        text.extend(pieces.concat());
    }
    Ok(text)
}
