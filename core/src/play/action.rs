//! What the menus, or two buttons, make of a command. The mid-end carries it out.

use super::question::Rival;
use super::{Command, Micros, Mode, Page};

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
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

    pub(super) const fn any(mode: Mode) -> Self {
        Self::of_seed(mode, None)
    }
}

/// How things stand when a command comes.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub page: Page,
    /// The mode in play.
    pub mode: Mode,
    pub is_held: bool,
    /// The last mode that was played and is saved.
    pub last_saved: Mode,
    pub now: Micros,
}
