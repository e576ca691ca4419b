//! The firmware, for any board. A board supplies pins, a clock and a display,
//! calls `poll` every few milliseconds, and logs the [`Note`]s.
//!
//! - [`Handheld`]: the game on a 240x240 colour screen, with nine keys.
//!
//! ```
//! use gridfall_app::Note;
//!
//! let log = |note: Note| assert_eq!(note, Note::Seed(7));
//! log(Note::Seed(7));
//! ```

#![no_std]

mod button;
mod handheld;
mod note;

pub use handheld::{Handheld, Key};
pub use note::Note;

/// A reading of a free-running microsecond counter. It may wrap.
pub type Micros = u32;

const MILLISECOND: Micros = 1000;
