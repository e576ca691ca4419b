//! What a move does to a game and its counts, with none of its motion. A round goes through
//! these steps as it shows the move, and a save goes through them at once.

use super::{Counts, Rules};
use crate::diamond::{Game, Wave};
use crate::play::Message;

/// A mode's rules, and what they have counted so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub rules: &'static dyn Rules,
    pub counts: Counts,
}

impl Tally {
    pub(super) fn moves_left(&self) -> Option<u8> {
        (self.rules.counts_at_start().moves_left > 0).then_some(self.counts.moves_left)
    }

    pub(super) fn score<const SIDE: usize, const UNDO: usize>(
        &self,
        game: &Game<SIDE, SIDE, UNDO>,
    ) -> u32 {
        self.rules.score(self.counts, game.score())
    }

    /// Returns the bonus that the wave has earned.
    pub(super) fn count<const SIDE: usize, const UNDO: usize>(
        &mut self,
        game: &mut Game<SIDE, SIDE, UNDO>,
        wave: Wave,
    ) -> u32 {
        let bonus = self.rules.count(&mut self.counts, wave);
        game.award(bonus);
        bonus
    }

    /// Acts on the end of a move or an undo, and returns what to tell the player of that.
    pub(super) fn end_move<const SIDE: usize, const UNDO: usize>(
        &mut self,
        game: &mut Game<SIDE, SIDE, UNDO>,
    ) -> Option<Message> {
        let message = self.rules.end_move(&mut self.counts, game.score());
        if let Some(Message::Level(_)) = message {
            game.forget_moves();
        }
        if self.rules.shuffles() && self.moves_left() != Some(0) && game.is_over() {
            game.shuffle();
            return Some(Message::Shuffled);
        }
        message
    }

    pub(super) fn is_over<const SIDE: usize, const UNDO: usize>(
        &self,
        game: &Game<SIDE, SIDE, UNDO>,
    ) -> bool {
        self.moves_left() == Some(0) || game.is_over()
    }
}
