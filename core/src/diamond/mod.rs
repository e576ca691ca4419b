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
//! # Tiles of your own
//!
//! A board can hold any [`Tile`], and your code calls the steps of a move in turn, so it decides
//! all the rest: special pieces, scores and goals. The crate's README has that loop, and the
//! example `own_tiles` adds a hole, a stone and a piece that clears its row.
//!
//! 1. [`Board::deal`] a board, [`check`](Board::check) a swap, and take the board as
//!    [`swapped`](Board::swapped).
//! 2. Play *waves* until there are no [`matches`](Board::matches): [`clear`](Board::clear) some
//!    cells, let tiles [`fall`](Board::fall), and [`refill`](Board::refill). The engine does not
//!    limit the waves, so they never end if every new tile has the same colour.
//! 3. If there are no [`legal_moves`](Board::legal_moves), [`shuffle`](Board::shuffle).
//!
//! What lies under a tile and does not move with it, such as ice, belongs in an array of your own,
//! which you update at each [`Event::Cleared`]. The engine has no state but the tiles and a
//! [`Random`], so those are all that a save or an undo has to store.
//!
//! The engine knows only of swaps that make a run. If your rules allow another, such as of a colour
//! bomb, test for it when the verdict is [`Verdict::NoRun`] or `Legal`, give its cells to the first
//! `clear`, and look for one before you decide that the player has no move.

mod board;
#[cfg(fast_paths)]
pub(crate) mod by_letters;
mod cascade;
mod cursor;
mod deal;
mod dealer;
mod game;
mod gem;
mod likeness;
mod masks;
mod matches;
mod moves;
mod patterns;
mod planes;
mod random;
mod runs;
mod saved;
mod session;
mod text;
mod tile;
mod verdict;

pub use board::Board;
pub use cascade::{Event, Gaps};
pub(crate) use cursor::Cursor;
pub use deal::DealError;
pub use game::{Game, Wave};
pub use gem::Gem;
pub use matches::Match;
pub use random::Random;
pub use session::{Input, Outcome, Session};
pub use tile::{Gravity, Tile};
pub use verdict::{Run, Swap, Verdict};
