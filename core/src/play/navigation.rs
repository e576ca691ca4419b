//! The pages of a device with a screen, and what each command means on them. Nothing here
//! changes a game: it returns an action, and the mid-end carries that out.

use super::list::Games;
use super::question::{Question, Rival};
use super::seed::SeedEntry;
use super::{Command, Micros, Mode};
use crate::Direction::{North, South, West};

/// What fills the display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Page {
    /// The modes and their best scores.
    #[default]
    Title,
    /// A seed is being entered.
    Seed,
    /// Whether to give up a game, or to overwrite a save. Choice 0 is no, and choice 1 is yes.
    Question,
    /// A game in play.
    Board,
    /// The last board, under the result.
    GameOver,
    /// A domino grid from outside, which a [`Replay`](super::Replay) topples.
    Grid,
    /// How a mode is played. On the LEDs it is a demonstration.
    Help,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    /// The game in play, or its result.
    Game,
    Title,
    Seed(SeedEntry),
    /// It leads back to the game if it was opened there, or else to the title.
    Help {
        mode: Mode,
        page: u8,
        is_over_game: bool,
        since: Micros,
    },
    Grid,
}

/// What a command comes to, for the mid-end to carry out.
#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Nothing,
    /// The game in play gets this command.
    Play(Command),
    /// The game in play is left for the title page.
    Pause,
    /// The help for the game in play.
    Help,
    /// This mode's game as it stands, even if it has ended.
    Show(Mode),
    /// This mode's game if it is going, or else a new one.
    Resume(Mode),
    /// A new game, which may need a question first.
    New(Order),
    /// The answer to that question is yes.
    Confirmed(Order),
    /// Whether a save that holds more than this device can read may be overwritten.
    Overwrite {
        is_yes: bool,
    },
    /// The choice between a mode's own game and the one that is stored.
    ChooseGame {
        rival: Rival,
        keeps_own: bool,
    },
}

/// A new game that is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Order {
    pub mode: Mode,
    /// With none, the clock gives one.
    pub seed: Option<u32>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reason {
    Restart,
    Seed,
    Link,
}

impl Order {
    pub(super) const fn of_seed(mode: Mode, seed: Option<u32>) -> Self {
        Self { mode, seed, reason: if seed.is_some() { Reason::Seed } else { Reason::Restart } }
    }
}

/// Where the player is, and what is chosen on the title page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Navigation {
    pub place: Place,
    /// It covers that place until it is answered.
    pub question: Option<Question>,
    /// The modes have a row each, and the seed's is below them. This is the last mode that had
    /// the mark, which goes back there once a seed is entered.
    pub mode: Mode,
    pub is_on_seed_row: bool,
    /// Whether to give up the chosen mode's game.
    pub wants_new: bool,
    /// For the next game only.
    pub seed: Option<u32>,
    /// Without it, the title page leaves out the modes that need it.
    pub has_colour: bool,
    /// With two buttons, the game from which a received board has taken them.
    pub interrupted: Option<Mode>,
}

impl Navigation {
    /// The title page, with `mode` chosen.
    pub(super) const fn new(mode: Mode) -> Self {
        Self {
            place: Place::Title,
            question: None,
            mode,
            is_on_seed_row: false,
            wants_new: false,
            seed: None,
            has_colour: true,
            interrupted: None,
        }
    }

    /// Goes to the title page, with `mode` chosen and nothing else.
    pub(super) const fn reset(&mut self, mode: Mode) {
        self.go_to(Place::Title);
        (self.mode, self.is_on_seed_row, self.wants_new, self.seed) = (mode, false, false, None);
    }

    pub(super) const fn go_to(&mut self, place: Place) {
        self.place = place;
        self.question = None;
    }

    /// `None` on the seed's row.
    pub(super) fn chosen(&self) -> Option<Mode> {
        (!self.is_on_seed_row).then_some(self.mode)
    }

    /// `None` where the game in play decides.
    pub(super) const fn page(&self) -> Option<Page> {
        match self.place {
            _ if self.question.is_some() => Some(Page::Question),
            Place::Game => None,
            Place::Title => Some(Page::Title),
            Place::Seed(_) => Some(Page::Seed),
            Place::Help { .. } => Some(Page::Help),
            Place::Grid => Some(Page::Grid),
        }
    }

    /// `page` is what is on screen, and `mode` the one in play.
    pub(super) fn action(
        &mut self,
        command: Command,
        page: Page,
        mode: Mode,
        games: &dyn Games,
        now: Micros,
    ) -> Action {
        if let Some(question) = &mut self.question {
            let Some(action) = question.answer(command, now) else { return Action::Nothing };
            self.question = None;
            return action;
        }
        let has_game = games.get(mode).is_some_and(|game| game.play().is_some());
        let is_way_back = matches!(command, Command::Title | Command::Cancel);
        let pages_of_help = |mode| games.get(mode).map_or(0, |game| game.about().help.len());
        match &mut self.place {
            Place::Game => return in_game(command, page, mode),
            Place::Title if is_way_back && has_game => self.place = Place::Game,
            Place::Title => return self.at_title(command, games, now),
            &mut Place::Seed(entry) => self.at_seed(entry, command),
            Place::Help { mode, page, .. }
                if !is_way_back && usize::from(*page) + 1 < pages_of_help(*mode) =>
            {
                *page += 1;
            }
            Place::Help { is_over_game: true, .. } => self.place = Place::Game,
            Place::Grid if has_game => self.place = Place::Game,
            Place::Help { .. } | Place::Grid => self.place = Place::Title,
        }
        Action::Nothing
    }

    fn at_title(&mut self, command: Command, games: &dyn Games, now: Micros) -> Action {
        let rows = games.offered(self.has_colour).count() + 1;
        let row =
            games.offered(self.has_colour).take_while(|&mode| Some(mode) != self.chosen()).count();
        match (command, self.chosen()) {
            (Command::Move(North), _) => self.choose((row + rows - 1) % rows, games),
            (Command::Move(South), _) => self.choose((row + 1) % rows, games),
            (Command::Help | Command::Move(West), Some(mode)) => {
                self.place = Place::Help { mode, page: 0, is_over_game: false, since: now };
            }
            (Command::Move(_), Some(_)) => self.wants_new = !self.wants_new,
            (Command::Move(_) | Command::Erase, None) => self.seed = None,
            (Command::Choose(other), _) if usize::from(other) < rows => {
                if usize::from(other) != row {
                    self.choose(other.into(), games);
                }
                return self.at_title(Command::Select, games, now);
            }
            (Command::Select, Some(mode)) if !self.wants_new && self.seed.is_none() => {
                return Action::Resume(mode);
            }
            (Command::Select | Command::NewGame, Some(mode)) => {
                return Action::New(Order::of_seed(mode, self.seed));
            }
            (Command::Select, None) => self.enter_seed(self.seed.unwrap_or(0)),
            (Command::Digit(digit), _) => self.enter_seed((digit % 10).into()),
            _ => {}
        }
        Action::Nothing
    }

    fn choose(&mut self, row: usize, games: &dyn Games) {
        let mode = games.offered(self.has_colour).nth(row);
        self.mode = mode.unwrap_or(self.mode);
        self.is_on_seed_row = mode.is_none();
        self.wants_new = false;
    }

    fn enter_seed(&mut self, start: u32) {
        self.place = Place::Seed(SeedEntry::new(start));
    }

    fn at_seed(&mut self, entry: SeedEntry, command: Command) {
        match (command, entry.seed()) {
            (Command::Select, Some(seed)) => {
                self.reset(self.mode);
                self.seed = Some(seed);
            }
            (Command::Cancel | Command::Title, _) => self.place = Place::Title,
            _ => self.place = Place::Seed(entry.edited(command)),
        }
    }
}

fn in_game(command: Command, page: Page, mode: Mode) -> Action {
    match (page, command) {
        (_, Command::Title) | (Page::GameOver, Command::Cancel) => Action::Pause,
        (_, Command::NewGame) | (Page::GameOver, Command::Select) => {
            Action::New(Order::of_seed(mode, None))
        }
        (_, Command::Help) => Action::Help,
        _ => Action::Play(command),
    }
}
