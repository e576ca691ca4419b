//! Whole games: commands and time go in, and a view and notes come out.
//!
//! A [`Midend`] stands between the modes and the front ends.
//! The idea and the word are from Simon Tatham's puzzles. It decides what a command means on each
//! page, when a new game starts and when to save. A front end maps its keys and draws the [`View`].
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
//!
//! To add a match-3 mode of your own, implement [`Rules`], and put a [`Round`] of them in the
//! mid-end's list of [`Modes`].

mod about;
mod buttons;
mod cell;
mod command;
mod game;
mod list;
mod midend;
mod modes;
mod navigation;
mod note;
mod pages;
mod question;
mod records;
mod replay;
mod round;
mod saving;
mod seed;
mod sketch;
mod stage;
mod starting;
mod view;
mod words;

pub use about::{About, Art, Help, Mode, Undo};
pub use cell::{Cell, Figure, Flare, Glow, Ground, Look, Mark, Picture, Piece, Spread};
pub use command::{Button, Command};
pub use game::{Goal, Standing, Status};
pub use list::Modes;
pub use midend::Midend;
pub use modes::{Blast, Classic, DefaultModes, Dominoes, Leds, Levels, Received};
pub use navigation::Page;
pub use note::Note;
pub use replay::Replay;
pub use round::{Lesson, Round, Rules};
pub use saving::{SAVE_LEN, Save};
pub use sketch::Sketch;
pub use stage::{Effects, Strike};
pub use view::View;
pub use words::{Award, Banner, Fact, KeyUse, Message, Mood, PageLine, Price, Words};

/// A reading of a free-running microsecond counter. It may wrap.
pub type Micros = u32;

/// The most rows, and the most columns, that a mode's board can have.
const LONGEST_SIDE: usize = 8;

type Log<'a> = &'a mut dyn FnMut(Note);
