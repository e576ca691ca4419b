//! The pages on which no game is played: the title, the seed, and a question.

use super::{Command, Mode, Page};
use crate::Direction::{East, North, South, West};

/// The title's rows. The seed's is below them.
pub(super) const OFFERED: [Mode; 3] = [Mode::Classic, Mode::Levels, Mode::Dominoes];
pub(super) const DIGITS: u8 = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Menu {
    /// `None` while a game is shown.
    pub page: Option<Page>,
    pub row: u8,
    /// Whether to give up the chosen mode's game.
    pub wants_new: bool,
    /// For the next game only.
    pub seed: Option<u32>,
    /// The seed as it is being entered, which may be too large.
    pub entry: u64,
    /// The digit that Up and Down change, counted from the right.
    pub place: u8,
}

impl Menu {
    pub const TITLE: Self =
        Self { page: Some(Page::Title), row: 0, wants_new: false, seed: None, entry: 0, place: 0 };

    /// The title, with `mode` chosen if it is there.
    pub fn title(mode: Mode) -> Self {
        let row = OFFERED.iter().position(|&other| other == mode).unwrap_or(0);
        Self { row: row as u8, ..Self::TITLE }
    }

    pub fn chosen(&self) -> Option<Mode> {
        OFFERED.get(usize::from(self.row)).copied()
    }

    /// Acts on a command at the title, and returns a mode that it asks to play.
    pub fn at_title(&mut self, command: Command) -> Option<Mode> {
        let rows = OFFERED.len() as u8 + 1;
        match (command, self.chosen()) {
            (Command::Move(North), _) => {
                (self.row, self.wants_new) = ((self.row + rows - 1) % rows, false)
            }
            (Command::Move(South), _) => {
                (self.row, self.wants_new) = ((self.row + 1) % rows, false)
            }
            (Command::Move(_), Some(_)) => self.wants_new = !self.wants_new,
            (Command::Move(_) | Command::Erase, None) => self.seed = None,
            (Command::Choose(row), _) if row < rows => {
                self.wants_new &= row == self.row;
                self.row = row;
                return self.at_title(Command::Select);
            }
            (Command::NewGame, Some(mode)) => {
                self.wants_new = true;
                return Some(mode);
            }
            (Command::Select, Some(mode)) => return Some(mode),
            (Command::Select, None) => {
                (self.page, self.entry, self.place) =
                    (Some(Page::Seed), self.seed.unwrap_or(0).into(), 0);
            }
            (Command::Digit(digit), _) => {
                (self.page, self.entry, self.place) = (Some(Page::Seed), (digit % 10).into(), 0)
            }
            _ => {}
        }
        None
    }

    pub fn at_seed(&mut self, command: Command) {
        let unit = 10u64.pow(self.place.into());
        let digit = self.entry / unit % 10;
        match command {
            Command::Move(way @ (North | South)) => {
                let new = (digit + if way == North { 1 } else { 9 }) % 10;
                self.entry = self.entry - digit * unit + new * unit;
            }
            Command::Move(West) => self.place = (self.place + 1) % DIGITS,
            Command::Move(East) => self.place = (self.place + DIGITS - 1) % DIGITS,
            Command::Digit(digit) if self.entry < 10u64.pow(u32::from(DIGITS) - 1) => {
                self.entry = self.entry * 10 + u64::from(digit % 10);
            }
            Command::Erase => self.entry /= 10,
            Command::Select => {
                if let Ok(seed) = self.entry.try_into() {
                    let row = if self.chosen().is_some() { self.row } else { 0 };
                    *self = Self { seed: Some(seed), row, ..Self::TITLE };
                }
            }
            Command::Cancel | Command::Title => self.page = Some(Page::Title),
            _ => {}
        }
    }
}
