//! The question that comes before anything is lost. At first, "no" is chosen.

use super::navigation::{Action, Order};
use super::{Command, Micros, Mode};
use crate::Direction::{East, North, South, West};

/// A yes that comes sooner than this is from a key or a finger that was meant for the page before.
pub(super) const READING_TIME: Micros = 800_000;

pub(super) const NO: u8 = 0;
pub(super) const YES: u8 = 1;
pub(super) const RETRY: u8 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub subject: Subject,
    /// [`NO`], [`YES`] or [`RETRY`].
    pub row: u8,
    /// When it came on screen. Loading a save can ask before the time is known.
    since: Option<Micros>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    /// Whether to give up the game in play for this one, or perhaps only to start its level again.
    GiveUp { order: Order, can_retry: bool },
    /// Whether to overwrite a save that holds more than this device can read.
    Overwrite,
    /// Whether to overwrite this stored game. The other answer gives up the mode's own.
    TwoGames(Rival),
}

/// A mode's stored game, where it and the mode's own each have moves that the other lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rival {
    pub mode: Mode,
    pub score: u32,
    /// The checksum of its bytes.
    pub sum: u32,
}

impl Question {
    pub(super) const fn new(subject: Subject) -> Self {
        Self { subject, row: NO, since: None }
    }

    pub(super) fn start_clock(&mut self, now: Micros) {
        self.since.get_or_insert(now);
    }

    /// What the answer comes to, if this command gives one.
    pub(super) fn answer(&mut self, command: Command, now: Micros) -> Option<Action> {
        let can_retry = matches!(self.subject, Subject::GiveUp { can_retry: true, .. });
        let last = if can_retry { RETRY } else { YES };
        match command {
            Command::Move(North | West) => self.row = self.row.saturating_sub(1),
            Command::Move(South | East) => self.row = (self.row + 1).min(last),
            Command::Select => return self.choose(self.row, now),
            Command::Choose(row) if row <= last => return self.choose(row, now),
            // Either answer gives up a game, so there is no way back from that question.
            _ if matches!(self.subject, Subject::TwoGames(_)) => {}
            Command::Cancel | Command::Title => return self.choose(NO, now),
            _ => {}
        }
        None
    }

    pub(super) fn is_read(&self, now: Micros) -> bool {
        self.since.is_some_and(|since| now.wrapping_sub(since) >= READING_TIME)
    }

    fn choose(&self, row: u8, now: Micros) -> Option<Action> {
        match (self.subject, row) {
            (_, YES | RETRY) | (Subject::TwoGames(_), _) if !self.is_read(now) => None,
            (_, RETRY) => Some(Action::Play(Command::Retry)),
            (Subject::GiveUp { order, .. }, YES) => Some(Action::Confirmed(order)),
            (Subject::GiveUp { order, .. }, _) => Some(Action::Show(order.mode)),
            (Subject::Overwrite, _) => Some(Action::Overwrite { is_yes: row == YES }),
            (Subject::TwoGames(rival), _) => {
                Some(Action::ChooseGame { rival, keeps_own: row == YES })
            }
        }
    }
}
