//! Two grid puzzles with no `std`, no allocation and no `unsafe`.
//!
//! - [`domino`]: a chain reaction on a grid of dominoes (ZOJ 2925).
//! - [`diamond`]: the match-3 swap rule (ZOJ 1628), and a whole game over it.
//! - [`judge`]: push parsers and writers for both judge formats, and their strict checks.
//! - [`play`]: the game as every front end runs it, from commands and time to a view.
//! - [`save`]: games as a few checksummed bytes.
//!
//! ```
//! use gridfall_core::domino::{Chain, capacity};
//! use gridfall_core::{Direction, Pos};
//!
//! let mut chain = Chain::<{ capacity(2, 3) }, 6>::new();
//! chain.reset(2, 3)?;
//! for (row, col) in [(0, 0), (0, 1), (1, 2)] {
//!     chain.place(Pos::new(row, col))?;
//! }
//! chain.push(Pos::new(0, 0), Direction::East)?;
//! chain.run()?;
//! assert_eq!(chain.text(), b"EE.\n..Q\n");
//! # Ok::<(), gridfall_core::domino::Error>(())
//! ```
//!
//! Positions count from 0 here, and from 1 in all text. The `defmt` feature
//! derives `defmt::Format` for the plain data types. Code that spends flash or
//! stack on a host's speed is compiled for 64-bit targets only, and not even
//! there if `GRIDFALL_FAST_PATHS=off` is in the build's environment.

#![no_std]

/// The member of `$kind::ALL` with this capital. It is a table, because a search
/// would be a branch that cannot be predicted.
macro_rules! by_letter {
    ($kind:ident, $letter:expr) => {{
        const TABLE: [Option<$kind>; 26] = {
            let (mut table, mut i) = ([None; 26], 0);
            while i < $kind::ALL.len() {
                table[($kind::ALL[i].letter() - b'A') as usize] = Some($kind::ALL[i]);
                i += 1;
            }
            table
        };
        *TABLE.get(usize::from($letter.wrapping_sub(b'A')))?
    }};
}

pub mod diamond;
pub mod domino;
mod geometry;
pub mod judge;
pub mod play;
pub mod save;

pub use geometry::{Direction, Pos};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
