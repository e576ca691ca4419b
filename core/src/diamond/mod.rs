//! Diamond: a match-3 engine, which starts from the question of whether a swap is legal.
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
//!
//! A board can hold any [`Tile`], and each step of a wave is public, so you can build a game
//! with rules of your own: [`Board::deal`] a board, [`check`](Board::check) a swap, and then find
//! the [`matches`](Board::matches), [`clear`](Board::clear) them, let tiles
//! [`fall`](Board::fall) and [`refill`](Board::refill). The crate's README has that loop, and
//! the example `own_tiles` adds a hole, a stone and a special piece.

mod bits;
mod board;
#[cfg(fast_paths)]
pub(crate) mod by_letters;
mod cascade;
mod deal;
mod dealer;
mod game;
mod gem;
mod matches;
mod moves;
mod random;
mod saved;
mod session;
mod text;
mod tile;
mod verdict;

pub use board::Board;
pub use cascade::{Event, Gaps};
pub use deal::DealError;
pub use game::{Game, Wave};
pub use gem::Gem;
pub use matches::Match;
pub use random::Random;
pub use session::{Input, Outcome, Session};
pub use tile::{Gravity, Tile};
pub use verdict::{Run, Swap, Verdict};
