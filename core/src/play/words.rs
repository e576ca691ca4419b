//! What each page says. A front end adds only the names of its keys.

use core::fmt::{self, Write};

use super::menu::{DIGITS, OFFERED};
use super::{Command, Mode, Page, View};

/// At most 21 ASCII characters.
pub type Words = heapless::String<24, u8>;

/// No line here is too long for a `Words`.
fn words(text: fmt::Arguments<'_>) -> Words {
    let mut words = Words::new();
    let _ = words.write_fmt(text);
    words
}

macro_rules! words {
    ($($text:tt)*) => { words(format_args!($($text)*)) };
}

/// What has just happened on the board. It displays in at most 13 characters.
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
    /// This level has begun.
    Level(u8),
    /// No move was left, so the gems were shuffled.
    Shuffled,
    /// A push left this many dominoes up.
    Standing(u8),
    /// A push toppled them all.
    Solved {
        /// What it scores.
        points: u32,
    },
}

impl Message {
    /// Whether it tells of a success.
    pub const fn is_good(self) -> bool {
        !matches!(self, Self::Illegal | Self::Standing(_))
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
            Self::Level(level) => write!(f, "Level {level}!"),
            Self::Shuffled => f.write_str("Shuffled"),
            Self::Standing(count) => write!(f, "{count} standing"),
            Self::Solved { points } => write!(f, "All down +{points}"),
        }
    }
}

/// A line of a page that is not the board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Line {
    /// Up to 16 characters.
    Heading(Words),
    /// Up to 16 characters that matter.
    Large(Words),
    /// Up to 21 that matter less.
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
}

/// A page's lines.
pub type Lines = heapless::Vec<Line, 15, u8>;

impl Mode {
    /// What the pages call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic | Self::Received => "Classic",
            Self::Levels => "Levels",
            Self::Dominoes => "Dominoes",
            Self::Leds => "LEDs",
        }
    }
}

impl View<'_> {
    /// What goes beside the board: the score, and how the level stands.
    pub fn status(&self) -> [Words; 2] {
        match (self.progress, self.moves_left, self.level) {
            (Some((points, goal)), Some(moves), level) => {
                [words!("{points}/{goal}"), words!("L{level} {moves} left")]
            }
            (_, _, 0) => [words!("{}", self.score), Words::new()],
            (_, _, level) => [words!("{}", self.score), words!("Level {level}")],
        }
    }

    /// From the top. The board's own page has none.
    pub fn lines(&self) -> Lines {
        let mut lines = Lines::new();
        match self.page {
            Page::Title => self.title(&mut lines),
            Page::Seed => self.seed_entry(&mut lines),
            Page::GiveUp => lines.extend([
                Line::Gap,
                Line::Heading(words!("Give up")),
                Line::Heading(words!("this game?")),
                Line::Gap,
                Line::Keys(&[(Command::Select, "yes")]),
                Line::Small(words!("Other keys: no")),
                Line::Gap,
            ]),
            Page::GameOver => self.result(&mut lines),
            _ => {}
        }
        lines
    }

    fn title(&self, lines: &mut Lines) {
        let menu = self.menu;
        lines.extend([Line::Gap, Line::Heading(words!("G R I D F A L L")), Line::Gems, Line::Gap]);
        for (mode, row) in OFFERED.into_iter().zip(0..) {
            let best = self.bests[mode as usize];
            let best = if best < 10_000_000 { words!("best {best}") } else { words!("{best}") };
            lines.extend([Line::Choice(
                row,
                words!("{:8}{best:>12}", mode.name()),
                row == menu.row,
            )]);
        }
        let seed = menu.seed.map_or(words!("any"), |seed| words!("{seed}"));
        let is_going = menu.chosen().is_some_and(|mode| self.going[mode as usize]);
        let (about, verb) = match menu.chosen() {
            None => ("Same seed, same game", "enter"),
            _ if is_going && menu.seed.is_some() => ("A game is in progress", "restart"),
            _ if is_going && menu.wants_new => ("Left, right: resume", "restart"),
            _ if is_going => ("Left, right: restart", "resume"),
            Some(Mode::Levels) => ("Reach each goal", "play"),
            Some(Mode::Dominoes) => ("One push topples all", "play"),
            Some(_) => ("Line up three or more", "play"),
        };
        lines.extend([
            Line::Choice(OFFERED.len() as u8, words!("Seed{seed:>16}"), menu.chosen().is_none()),
            Line::Gap,
            Line::Small(words!("{about}")),
            Line::Keys(&[
                (Command::Select, "pick"),
                (Command::Hint, "hint"),
                (Command::Undo, "undo"),
            ]),
            Line::Keys(&[(Command::Title, "this page")]),
            Line::Gap,
            Line::Prompt(verb),
        ]);
    }

    fn seed_entry(&self, lines: &mut Lines) {
        let (entry, place, width) = (self.menu.entry, usize::from(self.menu.place), DIGITS.into());
        let is_too_large = entry > u32::MAX.into();
        lines.extend([
            Line::Gap,
            Line::Heading(words!("Seed")),
            Line::Gap,
            Line::Large(words!("{entry:0width$}")),
            Line::Large(words!("{0:>1$}{2:place$}", "^", width - place, "")),
            Line::Small(if is_too_large {
                words!("At most {}", u32::MAX)
            } else {
                words!("Up, down: this digit")
            }),
            Line::Gap,
            Line::Keys(&[(Command::Select, "use it"), (Command::Cancel, "back")]),
            Line::Gap,
        ]);
    }

    fn result(&self, lines: &mut Lines) {
        let heading = match self.level {
            0 => words!("No moves left"),
            level => words!("Reached level {level}"),
        };
        lines.extend([
            Line::Gap,
            Line::Heading(heading),
            Line::Gap,
            Line::Large(words!("Score {}", self.score)),
        ]);
        lines.extend(self.best.map(|best| Line::Small(words!("Best {best}"))));
        lines.extend(self.seed.map(|seed| Line::Small(words!("Seed {seed}"))));
        lines.extend([Line::Gap, Line::Keys(&[(Command::Select, "play again")])]);
        let undo: &[_] =
            if self.level == 0 { &[(Command::Undo, "undo")] } else { &[(Command::Title, "title")] };
        lines.extend([Line::Keys(undo), Line::Gap]);
    }
}
