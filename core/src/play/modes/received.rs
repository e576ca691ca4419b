//! Classic on a board that came over the port.

use super::classic;
use crate::diamond::{Board, Game, Gem};
use crate::play::Micros;
use crate::play::game::About;
use crate::play::gems::{Counts, Round, Rules};
use crate::play::words::{Facts, words};

pub(super) const ABOUT: About = About { blurb: None, help: classic::HELP };
pub(super) const RULES: &dyn Rules = &Guest;

/// Where a received board gets its new gems.
const SEED: u32 = 0;

struct Guest;

impl Rules for Guest {
    /// They tell it from the player's own game.
    fn facts(&self, _counts: Counts, _score: u32) -> Facts {
        Facts::from_iter([words!("Received"), words!("Not saved")])
    }
}

impl<const UNDO: usize> Round<8, UNDO> {
    pub(in crate::play) fn received(board: Board, now: Micros) -> Option<Self> {
        let game = Game::from_board(board, SEED, Gem::ALL.len()).ok()?;
        Some(Self::starting(game, RULES, now))
    }
}
