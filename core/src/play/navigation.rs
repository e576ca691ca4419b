//! The pages of a device with a screen, and what each command means on them. Nothing here
//! touches a game: it says what the player wishes, and the mid-end grants that.

use super::{Command, Micros, Mode};
use crate::Direction::{East, North, South, West};

pub(super) const SEED_DIGITS: u8 = 10;

/// What fills the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Page {
    /// The modes and their best scores.
    Title,
    /// A seed is being entered.
    Seed,
    /// Whether to give up a game in progress.
    GiveUp,
    /// A game in play.
    Board,
    /// The last board, under the result.
    GameOver,
    /// A domino grid from outside, which a [`Replay`](super::Replay) topples.
    Grid,
    /// How a mode is played. On the LEDs it is a demonstration.
    Help,
}

/// What a command comes to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Wish {
    Nothing,
    /// The game in play gets this command.
    Play(Command),
    /// The game in play is left for the title page, at rest and with nothing held.
    Pause,
    /// The page of help for the game in play.
    Help,
    /// This mode's game as it stands, even if it has ended.
    Show(Mode),
    /// This mode's game if it is going, or else a new one.
    Resume(Mode),
    /// A new game, which may need a question first.
    New(Order),
    /// The answer to that question is yes.
    Confirmed(Order),
}

/// A new game that is asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub mode: Mode,
    /// With none, the clock gives one.
    pub seed: Option<u32>,
}

impl Order {
    pub(super) const fn any(mode: Mode) -> Self {
        Self { mode, seed: None }
    }
}

/// What navigation needs to know of the games.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub page: Page,
    /// The mode in play, and whether it has a game to go back to.
    pub mode: Mode,
    pub has_game: bool,
    pub is_held: bool,
    /// The last mode that was played and is saved.
    pub last_kept: Mode,
    pub now: Micros,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    /// The game in play, or its result.
    Game,
    Title,
    Seed(SeedEntry),
    /// Whether to give up the game in play for this one.
    Question(Order),
    /// It leads back to the game if it was opened there, or else to the title.
    Help {
        mode: Mode,
        is_over_game: bool,
        since: Micros,
    },
    Grid,
}

/// Where the player is, and what is chosen on the title page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Navigation {
    pub place: Place,
    /// The modes have a row each, and the seed's is below them.
    pub row: u8,
    /// Whether to give up the chosen mode's game.
    pub wants_new: bool,
    /// For the next game only.
    pub seed: Option<u32>,
}

impl Navigation {
    pub(super) const AT_TITLE: Self =
        Self { place: Place::Title, row: 0, wants_new: false, seed: None };

    /// The title page, with `mode` chosen if it is there.
    pub(super) fn title(mode: Mode) -> Self {
        let row = Mode::offered().position(|other| other == mode).unwrap_or(0);
        Self { row: row as u8, ..Self::AT_TITLE }
    }

    pub(super) fn seed_row() -> u8 {
        Mode::offered().count() as u8
    }

    /// `None` on the seed's row.
    pub(super) fn chosen(&self) -> Option<Mode> {
        Mode::offered().nth(self.row.into())
    }

    pub(super) fn page(&self, shows_result: bool) -> Page {
        match self.place {
            Place::Game if shows_result => Page::GameOver,
            Place::Game => Page::Board,
            Place::Title => Page::Title,
            Place::Seed(_) => Page::Seed,
            Place::Question(_) => Page::GiveUp,
            Place::Help { .. } => Page::Help,
            Place::Grid => Page::Grid,
        }
    }

    pub(super) fn wish(&mut self, command: Command, situation: Situation) -> Wish {
        let command = match command {
            Command::Back if situation.is_held => Command::Cancel,
            Command::Back => Command::Title,
            other => other,
        };
        match self.place {
            Place::Game => self.in_game(command, situation),
            Place::Title => self.at_title(command, situation),
            Place::Seed(entry) => {
                self.at_seed(entry, command);
                Wish::Nothing
            }
            Place::Question(order) if command == Command::Select => Wish::Confirmed(order),
            Place::Question(order) => Wish::Show(order.mode),
            Place::Help { is_over_game, .. } => {
                self.place = if is_over_game { Place::Game } else { Place::Title };
                Wish::Nothing
            }
            Place::Grid => {
                self.place = if situation.has_game { Place::Game } else { Place::Title };
                Wish::Nothing
            }
        }
    }

    fn in_game(&mut self, command: Command, situation: Situation) -> Wish {
        let Situation { page, mode, last_kept, .. } = situation;
        match (page, command) {
            (_, Command::Title) | (Page::GameOver, Command::Cancel) => {
                let is_offered = Mode::offered().any(|other| other == mode);
                *self = Self::title(if is_offered { mode } else { last_kept });
                Wish::Pause
            }
            (_, Command::NewGame) | (Page::GameOver, Command::Select) => {
                Wish::New(Order::any(mode))
            }
            (_, Command::Help) => Wish::Help,
            _ => Wish::Play(command),
        }
    }

    fn at_title(&mut self, command: Command, situation: Situation) -> Wish {
        let rows = Self::seed_row() + 1;
        match (command, self.chosen()) {
            (Command::Title | Command::Cancel, _) if situation.has_game => self.place = Place::Game,
            (Command::Move(North), _) => self.choose((self.row + rows - 1) % rows),
            (Command::Move(South), _) => self.choose((self.row + 1) % rows),
            (Command::Help | Command::Move(West), Some(mode)) => {
                self.place = Place::Help { mode, is_over_game: false, since: situation.now };
            }
            (Command::Move(_), Some(_)) => self.wants_new = !self.wants_new,
            (Command::Move(_) | Command::Erase, None) => self.seed = None,
            (Command::Choose(row), _) if row < rows => {
                self.choose(row);
                return self.at_title(Command::Select, situation);
            }
            (Command::Select, Some(mode)) if !self.wants_new && self.seed.is_none() => {
                return Wish::Resume(mode);
            }
            (Command::Select | Command::NewGame, Some(mode)) => {
                return Wish::New(Order { mode, seed: self.seed });
            }
            (Command::Select, None) => self.enter_seed(self.seed.unwrap_or(0)),
            (Command::Digit(digit), _) => self.enter_seed((digit % 10).into()),
            _ => {}
        }
        Wish::Nothing
    }

    fn choose(&mut self, row: u8) {
        if row != self.row {
            self.row = row;
            self.wants_new = false;
        }
    }

    fn enter_seed(&mut self, start: u32) {
        self.place = Place::Seed(SeedEntry { number: start.into(), digit: 0 });
    }

    fn at_seed(&mut self, entry: SeedEntry, command: Command) {
        match (command, u32::try_from(entry.number)) {
            (Command::Select, Ok(seed)) => {
                let row = if self.chosen().is_some() { self.row } else { 0 };
                *self = Self { seed: Some(seed), row, ..Self::AT_TITLE };
            }
            (Command::Cancel | Command::Title, _) => self.place = Place::Title,
            _ => self.place = Place::Seed(entry.edited(command)),
        }
    }
}

/// A seed as it is being entered.
#[derive(Clone, Copy, Debug)]
pub(super) struct SeedEntry {
    /// It may be too large.
    pub number: u64,
    /// The digit that Up and Down change, counted from the right.
    pub digit: u8,
}

impl SeedEntry {
    fn edited(mut self, command: Command) -> Self {
        let has_room = self.number < 10u64.pow(u32::from(SEED_DIGITS) - 1);
        match command {
            Command::Move(North) => self.add_to_digit(1),
            Command::Move(South) => self.add_to_digit(9),
            Command::Move(West) => self.digit = (self.digit + 1) % SEED_DIGITS,
            Command::Move(East) => self.digit = (self.digit + SEED_DIGITS - 1) % SEED_DIGITS,
            Command::Digit(digit) if has_room => {
                self.number = self.number * 10 + u64::from(digit % 10);
            }
            Command::Erase => self.number /= 10,
            _ => {}
        }
        self
    }

    /// With no carry: after 9 comes 0.
    fn add_to_digit(&mut self, amount: u64) {
        let unit = 10u64.pow(self.digit.into());
        let old = self.number / unit % 10;
        self.number = self.number - old * unit + (old + amount) % 10 * unit;
    }
}
