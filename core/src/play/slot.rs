//! What the mid-end holds for each mode: its game, if it has one, and its best score.

use core::fmt;

use super::Micros;
use super::game::{About, Play, Stake};
use crate::save::{Error, Reader};

#[derive(Clone)]
pub(super) struct Slot<G: Play> {
    about: &'static About,
    rules: G::Rules,
    pub game: Option<G>,
    best: Best,
    stored: Stored,
}

impl<G: Play> Slot<G> {
    pub(super) const fn new(about: &'static About, rules: G::Rules) -> Self {
        Self { about, rules, game: None, best: Best::of(0), stored: Stored::of(0) }
    }
}

impl<G: Play + fmt::Debug> fmt::Debug for Slot<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slot").field("game", &self.game).field("best", &self.best).finish()
    }
}

/// A mode's best score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    /// It counts the whole of a move as soon as that is made, so it does not depend on how
    /// much of the move was shown.
    pub score: u32,
    /// It follows the score on screen, so as not to give away how a move will end.
    pub shown: u32,
    /// Whether the present game has set it.
    pub is_new: bool,
}

impl Best {
    pub(super) const fn of(score: u32) -> Self {
        Self { score, shown: score, is_new: false }
    }
}

/// What the storage holds of a mode's game, as far as the mid-end knows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stored {
    /// The checksum of that game's bytes, which is 0 if there are none.
    pub sum: u32,
    /// Whether the mode's own game has changed since.
    pub is_behind: bool,
    /// Those two as they were, until it is known whether the last save has been stored.
    unconfirmed: Option<(u32, bool)>,
}

impl Stored {
    pub(super) const fn of(sum: u32) -> Self {
        Self { sum, is_behind: false, unconfirmed: None }
    }

    /// A game with this checksum is on its way to the storage.
    pub(super) const fn expect(&mut self, sum: u32) {
        *self = Self { unconfirmed: Some((self.sum, self.is_behind)), ..Self::of(sum) };
    }

    pub(super) const fn confirm(&mut self, has_failed: bool) {
        if let Some((sum, was_behind)) = self.unconfirmed.take()
            && has_failed
        {
            self.sum = sum;
            self.is_behind |= was_behind;
        }
    }
}

/// A [`Slot`], whatever the type of its game.
pub(super) trait AnySlot {
    fn about(&self) -> &'static About;
    fn game(&self) -> Option<&dyn Play>;
    fn game_mut(&mut self) -> Option<&mut dyn Play>;
    fn best(&self) -> Best;
    fn best_mut(&mut self) -> &mut Best;
    fn stored(&self) -> Stored;
    fn stored_mut(&mut self) -> &mut Stored;
    /// Brings the best score up to date, and tells whether the game has unsaved changes.
    fn take_changes(&mut self) -> bool;
    fn deal(&mut self, seed: u32, now: Micros);
    /// Reads a saved game as `restore` would, and gives only its stake and its score.
    fn check(&self, saved: &mut Reader<'_>) -> Result<(Stake, u32), Error>;
    /// With no bytes, it leaves the slot with no game.
    fn restore(&mut self, saved: Reader<'_>);
}

impl<G: Play> AnySlot for Slot<G> {
    fn about(&self) -> &'static About {
        self.about
    }

    fn game(&self) -> Option<&dyn Play> {
        Some(self.game.as_ref()?)
    }

    fn game_mut(&mut self) -> Option<&mut dyn Play> {
        Some(self.game.as_mut()?)
    }

    fn best(&self) -> Best {
        self.best
    }

    fn best_mut(&mut self) -> &mut Best {
        &mut self.best
    }

    fn stored(&self) -> Stored {
        self.stored
    }

    fn stored_mut(&mut self) -> &mut Stored {
        &mut self.stored
    }

    fn take_changes(&mut self) -> bool {
        let Self { game: Some(game), best, .. } = self else { return false };
        let has_changes = game.take_changes();
        if has_changes {
            let score = game.settled_score();
            best.is_new |= score > best.score;
            best.score = best.score.max(score);
        }
        best.shown = if game.is_moving() { best.shown.max(game.score()) } else { best.score };
        has_changes
    }

    fn deal(&mut self, seed: u32, now: Micros) {
        self.game = G::deal(self.rules, seed, now);
        self.best.is_new = false;
    }

    // These two use no adaptors, as each would copy the game on a small chip's stack.
    fn check(&self, saved: &mut Reader<'_>) -> Result<(Stake, u32), Error> {
        match G::read(self.rules, saved) {
            Ok(ref game) => Ok((game.stake(), game.score())),
            Err(error) => Err(error),
        }
    }

    fn restore(&mut self, mut saved: Reader<'_>) {
        self.game = None;
        if let Ok(game) = G::read(self.rules, &mut saved) {
            self.game = Some(game);
        }
    }
}
