//! Diamond: is this match-3 swap legal?
//!
//! ```
//! use gridfall_core::Pos;
//! use gridfall_core::diamond::{Board, Swap, Verdict};
//!
//! let board = Board::from_letters([b"RRGR", b"GBYB"]).unwrap();
//! assert!(board.check(Swap(Pos::new(0, 2), Pos::new(0, 3))).is_legal());
//! assert_eq!(board.check(Swap(Pos::new(0, 0), Pos::new(1, 0))), Verdict::NoRun);
//! ```

mod board;
mod gem;
mod verdict;

pub use board::Board;
pub use gem::Gem;
pub use verdict::{Run, Swap, Verdict};
