//! The mid-end: commands and time go in, and a view and notes come out.
//!
//! The word is from Simon Tatham's puzzles, where a mid-end stands between the games and the
//! front ends, so that neither knows the other.
//!
//! It alone decides what a command means on each page, when a wave steps, when a
//! game is over, when a new one starts and when to save. A front end maps its keys and draws.
//!
//! A game with moves behind it is replaced only by a yes to a question that names it,
//! or by [`Command::Deal`]. Whatever [`Midend::save`] writes, [`Midend::load`] takes.
//!
//! ```
//! use gridfall_core::play::{Command, Midend, Note, Page};
//!
//! let (mut midend, mut notes): (Midend, _) = (Midend::new(), Vec::new());
//! midend.command(Command::Select, 2003, &mut |note| notes.push(note));
//! assert_eq!(notes, [Note::Seed(2003)]);
//! midend.tick(1_000_000, &mut |note| notes.push(note));
//! let view = midend.view();
//! assert_eq!((view.page, view.is_moving, view.pieces().count()), (Page::Board, false, 64));
//! ```

mod action;
mod buttons;
mod command;
mod game;
mod gems;
mod list;
mod midend;
mod modes;
mod navigation;
mod note;
mod pages;
mod piece;
mod question;
mod records;
mod replay;
mod saving;
mod scenery;
mod seed;
mod sketch;
mod slot;
mod view;
mod words;

pub use command::{Button, Command};
pub use list::Modes;
pub use midend::Midend;
pub use modes::{Blast, Classic, DefaultModes, Dominoes, Leds, Levels, Mode};
pub use navigation::Page;
pub use note::Note;
pub use piece::{Figure, Piece};
pub use replay::Replay;
pub use saving::{SAVE_LEN, Save};
pub use scenery::{Flare, Glow, Ground, Spread};
pub use sketch::{Mark, Sketch};
pub use view::View;
pub use words::{Award, KeyUse, Message, PageLine, PageLines, Price, Words};

/// A reading of a free-running microsecond counter. It may wrap.
pub type Micros = u32;

type Log<'a> = &'a mut dyn FnMut(Note);
