//! Classic on a board that came over the port, or on a seed that must not displace the
//! saved game.

use super::classic;
use crate::diamond::{Board, Game, Gem};
use crate::play::Micros;
use crate::play::game::{About, Home};
use crate::play::gems::{Round, Rules};

pub(super) const ABOUT: About =
    About { name: "Classic", blurb: None, help: classic::HELP, home: Home::Both, record_len: None };

/// Where a received board gets its new gems.
const SEED: u32 = 0;

pub(super) type Received<const UNDO: usize> = Round<Guest, 8, UNDO>;

#[derive(Clone, Copy, Debug)]
pub(in crate::play) struct Guest {
    /// The board as it was sent, unless the game came from a seed.
    sent: Option<Board>,
}

impl<const UNDO: usize> Received<UNDO> {
    pub(in crate::play) fn on(board: Board, now: Micros) -> Option<Self> {
        let rules = Guest { sent: Some(board) };
        Some(Self::new(rules.first_game()?, rules, now))
    }
}

impl Rules<8> for Guest {
    const AT_START: Self = Self { sent: None };

    fn first_game<const UNDO: usize>(&self) -> Option<Game<8, 8, UNDO>> {
        Game::from_board(self.sent?, SEED, Gem::ALL.len()).ok()
    }
}
