//! The forms that the games' words take. A front end adds only the names of its keys.

use core::fmt::{self, Write};

use super::{Command, Sketch};
use crate::Pos;

/// At most 24 ASCII characters, which deref to a `str`.
pub type Words = heapless::String<24, u8>;

/// Nothing that the games say is too long for a `Words`.
#[inline(never)]
pub(super) fn format(text: fmt::Arguments<'_>) -> Words {
    let mut words = Words::new();
    let _ = words.write_fmt(text);
    words
}

/// As `format!`, but for [`Words`].
macro_rules! words {
    ($($text:tt)*) => { $crate::play::words::format(format_args!($($text)*)) };
}
pub(super) use words;

/// What has just happened on the board. It displays in at most 24 characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// The swap is legal.
    Legal {
        /// The chain's length, once the move is over.
        waves: u32,
    },
    /// It is not.
    Illegal,
    /// A wave is clearing.
    Wave {
        /// What it scores.
        points: u32,
        /// The chain's length so far.
        number: u32,
    },
    /// The move has a name of its own, such as that of a pair of special gems.
    Named(&'static str),
    /// No move was left, so the gems were shuffled.
    Shuffled,
    /// A push left this many dominoes up.
    Standing(u8),
    /// A push toppled them all.
    Solved {
        /// What it scores.
        points: u32,
    },
    /// A hint has cost this.
    PaidForHint(Price),
    /// An undo has.
    PaidForUndo(Price),
    /// A move has ended, and this many are left.
    MovesLeft(u8),
    /// A hint or an undo would cost a move, and this move is the last.
    NoSpareMove,
    /// Another window has played this mode, and this is now its game.
    PlayedElsewhere,
}

impl Message {
    /// Whether it tells of a success.
    pub const fn is_good(self) -> bool {
        !matches!(
            self,
            Self::Illegal
                | Self::NoSpareMove
                | Self::PlayedElsewhere
                | Self::Standing(_)
                | Self::PaidForHint(_)
                | Self::PaidForUndo(_)
        )
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Legal { waves: ..2 } => f.write_str("Ok!"),
            Self::Legal { waves } => write!(f, "Ok! chain {waves}"),
            Self::Illegal => f.write_str("Illegal move!"),
            Self::Wave { points, number: 1 } => write!(f, "+{points}"),
            Self::Wave { points, number } => write!(f, "+{points} chain {number}"),
            Self::Named(words) => f.write_str(words),
            Self::NoSpareMove => f.write_str("No spare move"),
            Self::PlayedElsewhere => f.write_str("Played elsewhere"),
            Self::Shuffled => f.write_str("Shuffled"),
            Self::Standing(count) => write!(f, "{count} standing"),
            Self::Solved { points } => write!(f, "All down +{points}"),
            Self::PaidForHint(Price::Points(points)) => write!(f, "Hint: -{points}"),
            Self::PaidForHint(price) => write!(f, "Hint: {price}"),
            Self::PaidForUndo(price) => write!(f, "Undo: {price}"),
            Self::MovesLeft(moves) => write!(f, "Moves left {moves}"),
        }
    }
}

/// What a hint or an undo costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Price {
    /// One of the level's moves.
    Move,
    /// This much of what the level is worth.
    Points(u16),
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move => f.write_str("-1 move"),
            Self::Points(points) => write!(f, "-{points} points"),
        }
    }
}

/// Points to show where they were made. It displays in at most 17 characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Award {
    // These are small, since each game keeps two and a micro:bit's RAM is scarce.
    cell: [u8; 2],
    points: u16,
    /// For a bonus, how many gems the swap lined up.
    gems: Option<u8>,
}

impl Award {
    pub(super) fn new(pos: Pos, points: u32, gems: Option<u8>) -> Self {
        let points = points.try_into().unwrap_or(u16::MAX);
        Self { cell: [pos.row as u8, pos.col as u8], points, gems }
    }

    /// The cell to show it over.
    pub fn pos(self) -> Pos {
        Pos::new(self.cell[0].into(), self.cell[1].into())
    }

    /// Whether it is for skill, beyond the gems' own points.
    pub const fn is_bonus(self) -> bool {
        self.gems.is_some()
    }
}

impl fmt::Display for Award {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.gems {
            Some(gems) => write!(f, "{gems} at once +{}", self.points),
            None => write!(f, "+{}", self.points),
        }
    }
}

/// A line to show beside the board. It displays as its words.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    /// Such as `Level 2`.
    pub words: Words,
    /// Whether it should stand out.
    pub is_urgent: bool,
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

/// Two lines to show over the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Banner {
    /// The second may be empty.
    pub lines: [Words; 2],
    /// What it is for.
    pub mood: Mood,
}

/// What a [`Banner`] is for. Each should look different at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// A level is won.
    Win,
    /// A level is lost.
    Loss,
    /// It teaches a move, so it goes at the foot of the board, clear of that move.
    Lesson,
}

/// A line of a page that is not the board. Its words deref to a `str` of ASCII.
#[derive(Clone, Debug, PartialEq)]
pub enum PageLine {
    /// "gridfall", with its letters spaced out for the eye.
    Logo(Words),
    /// Up to 18 characters.
    Heading(Words),
    /// Up to 16 characters that matter.
    Large(Words),
    /// Up to 24 that matter less.
    Small(Words),
    /// Row `n` for [`Command::Choose`], and whether it is the chosen one.
    Choice(u8, Words, bool),
    /// A row of gems, for ornament.
    Gems,
    /// Commands, and what each does. Leave out any that has no key.
    Keys(&'static [(Command, &'static str)]),
    /// "Press", the key for [`Command::Select`], "to" and this.
    Prompt(&'static str),
    /// Space, if there is any to spare.
    Gap,
    /// Buttons for [`Command::Digit`] and [`Command::Erase`]. Leave it out if there is no touch.
    Keypad,
    /// A small picture of a move.
    Picture(&'static Sketch),
}

/// A page's lines, as they are being written. Its methods are not inlined, since a copy at each
/// line of each page would cost a small chip several kilobytes.
#[derive(Default)]
pub(super) struct PageLines(pub heapless::Vec<PageLine, 16, u8>);

impl PageLines {
    #[inline(never)]
    pub(super) fn add(&mut self, line: &PageLine) {
        let _ = self.0.push(line.clone());
    }

    #[inline(never)]
    pub(super) fn text(&mut self, kind: fn(Words) -> PageLine, text: fmt::Arguments<'_>) {
        self.add(&kind(format(text)));
    }

    pub(super) fn heading(&mut self, text: fmt::Arguments<'_>) {
        self.text(PageLine::Heading, text);
    }

    pub(super) fn small(&mut self, text: fmt::Arguments<'_>) {
        self.text(PageLine::Small, text);
    }

    #[inline(never)]
    pub(super) fn paragraph(&mut self, lines: &[&str]) {
        lines.iter().for_each(|line| self.small(format_args!("{line}")));
    }

    #[inline(never)]
    pub(super) fn choice(&mut self, row: u8, is_chosen: bool, text: fmt::Arguments<'_>) {
        self.add(&PageLine::Choice(row, format(text), is_chosen));
    }

    pub(super) fn keys(&mut self, keys: &'static [(Command, &'static str)]) {
        self.add(&PageLine::Keys(keys));
    }

    #[inline(never)]
    pub(super) fn gap(&mut self) {
        self.add(&PageLine::Gap);
    }

    /// The top of the result page after the last level.
    pub(super) fn all_levels_won(&mut self, levels: u8) {
        self.heading(format_args!("You won!"));
        if levels > 1 {
            self.small(format_args!("All {levels} levels"));
        }
    }
}

/// What a key does on the board at this moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyUse {
    /// The key's command.
    pub command: Command,
    /// A word or two, such as `pick up`.
    pub does: &'static str,
    /// What that costs, unless it is free.
    pub price: Option<Price>,
    /// Whether it has a price or uses up a try, so that it must never happen by accident.
    pub spends: bool,
}

/// What the keys do, as it is being listed.
#[derive(Default)]
pub(super) struct KeyUses(pub heapless::Vec<KeyUse, 4, u8>);

impl KeyUses {
    pub(super) fn add(&mut self, command: Command, does: &'static str) {
        self.add_at(command, does, None);
    }

    #[inline(never)]
    pub(super) fn add_at(&mut self, command: Command, does: &'static str, price: Option<Price>) {
        let _ = self.0.push(KeyUse { command, does, price, spends: price.is_some() });
    }
}
