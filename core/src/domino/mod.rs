//! DomiNo Grid: push one domino and watch the rest fall.
//!
//! A falling domino topples the standing ones among the three cells ahead of
//! it, each away from itself. Dominoes fall first in, first out; when two of
//! one wave hit the same domino, which is a *tie*, the earlier one decides.
//!
//! ```
//! use gridfall_core::domino::{Chain, capacity};
//! use gridfall_core::{Direction, Pos};
//!
//! let mut chain = Chain::<{ capacity(32, 32) }, { 32 * 32 }>::new();
//! chain.reset(2, 3)?;
//! for (row, col) in [(0, 1), (0, 2), (1, 0), (1, 1)] {
//!     chain.place(Pos::new(row, col))?;
//! }
//! chain.push(Pos::new(0, 2), Direction::SouthWest)?;
//! let stats = chain.trace(|_wave, _fall| ())?;
//! assert_eq!((stats.fallen, stats.waves, stats.ties), (4, 3, 1));
//! assert_eq!(chain.text(), b".WJ\nJJ.\n");
//! # Ok::<(), gridfall_core::domino::Error>(())
//! ```

#[cfg(fast_paths)]
mod bulk;
mod chain;
pub(crate) mod grid;
mod layout;
mod load;
#[cfg(fast_paths)]
mod load_text;
// Only the command shares it. It is no part of the API.
#[doc(hidden)]
pub mod plots;
#[cfg(fast_paths)]
mod small_grid;
mod storage;
mod wave;

use core::fmt;

pub use chain::{Chain, ChainIn, ChainView, PackedChain};
pub use grid::{capacity, packed_capacity};
pub use layout::{Layout, Packed, Text};
pub use storage::{Fixed, Queue, Storage};
pub use wave::{Falling, hits};

use crate::{Direction, Pos};

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A domino that has not been hit.
    Standing,
    /// A domino that fell, or is falling, this way.
    Fallen(Direction),
}

/// One domino of a wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Fall {
    /// Where it stood.
    pub pos: Pos,
    /// Which way it falls.
    pub direction: Direction,
    /// Whether more than one domino hit it at once.
    pub tied: bool,
}

/// What [`trace`](ChainIn::trace) counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Stats {
    /// Dominoes that fell, the pushed one among them.
    pub fallen: usize,
    /// Waves. The pushed domino is the first.
    pub waves: usize,
    /// Dominoes that more than one hit at once.
    pub ties: usize,
    /// The queue's greatest length: the least `QUEUE` that runs this chain.
    pub peak_queue: usize,
}

/// Why a [`Chain`] refused a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The shape needs more than the chain's `CELLS`; see [`capacity`].
    TooLarge,
    /// The cell is outside the grid.
    OffGrid(Pos),
    /// No domino stands on the cell.
    NoDomino(Pos),
    /// A domino is already falling, so the grid cannot be changed.
    Falling,
    /// The next domino would topple more than the queue can hold. It is still
    /// at the head of the queue, and has toppled nothing.
    QueueFull,
    /// A [`Storage`] that grows could not. The chain is as it was before that step.
    OutOfMemory,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => f.write_str("the grid is too large for its storage"),
            Self::OffGrid(pos) => write!(f, "{pos} is outside the grid"),
            Self::NoDomino(pos) => write!(f, "no domino stands at {pos}"),
            Self::Falling => f.write_str("dominoes are still falling"),
            Self::QueueFull => f.write_str("the queue of falling dominoes is full"),
            Self::OutOfMemory => f.write_str("there is not enough memory for the grid"),
        }
    }
}

impl core::error::Error for Error {}
