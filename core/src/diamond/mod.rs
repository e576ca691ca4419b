//! Diamond: is this match-3 swap legal?
//!
//! [`Board`] has the rule, [`Game`] plays by it, and [`Session`] adds a cursor.
//!
//! ```
//! use gridfall_core::Pos;
//! use gridfall_core::diamond::{Board, Swap, Verdict};
//!
//! let board = Board::from_letters([b"RRGR", b"GBYB"]).unwrap();
//! assert!(board.check(Swap(Pos::new(0, 2), Pos::new(0, 3))).is_legal());
//! assert_eq!(board.check(Swap(Pos::new(0, 0), Pos::new(1, 0))), Verdict::NoRun);
//! ```

mod bits;
mod board;
#[cfg(fast_paths)]
pub(crate) mod by_letters;
mod cascade;
mod dealer;
mod game;
mod gem;
mod moves;
mod saved;
mod session;
mod text;
mod verdict;

pub use board::Board;
pub use cascade::{Event, Wave};
pub use dealer::DealError;
pub use game::Game;
pub use gem::Gem;
pub use session::{Input, Outcome, Session};
pub use verdict::{Run, Swap, Verdict};
