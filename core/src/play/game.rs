//! All that the mid-end knows of a mode: its traits, and how its game stands.

use core::fmt;

use super::stage::Stage;
use super::words::{KeyUses, PageLines};
use super::{About, Banner, Cell, Command, Log, View};
use crate::save::{Error, Reader, Writer};

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// The points so far.
    pub score: u32,
    /// From 1, or 0 in a mode with no levels.
    pub level: u8,
    /// What the level asks for, or another count to show beside the board.
    pub goal: Option<Goal>,
    /// In a mode that counts them. A swap, a hint and an undo then cost one each, and the level
    /// is lost when none is left.
    pub moves_left: Option<u8>,
    /// The seed that the game was dealt from, for the pages to show.
    pub seed: Option<u32>,
    /// Whether the level, or a game with no levels, is won or lost. It counts only between moves.
    pub standing: Standing,
}

/// Whether a level is won or lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    /// It is neither.
    #[default]
    Playing,
    /// It is won.
    Won,
    /// It is lost.
    Lost,
}

/// A count to show beside the board. It displays as `Goal 120/800`, of which 13 characters fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// A short word for what is counted.
    pub name: &'static str,
    /// How many there are so far.
    pub count: u32,
    /// How many the level asks for, if it asks for any. The count then gets a bar.
    pub needed: Option<u32>,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.count)?;
        match self.needed {
            Some(needed) => write!(f, "/{needed}"),
            None => Ok(()),
        }
    }
}

/// What a new game would cost the player of this one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stake {
    /// It is as it was dealt.
    Untouched,
    /// It has moves behind it.
    Progress,
    /// It is over, or there is none.
    Ended,
}

/// A mode, with its game if it has one.
pub(super) trait Game: Sync {
    fn about(&self) -> &'static About;

    fn ledger(&self) -> &Ledger;

    fn ledger_mut(&mut self) -> &mut Ledger;

    /// `None` if it has no game.
    fn play(&self) -> Option<&dyn Play>;

    fn play_mut(&mut self) -> Option<&mut dyn Play>;

    /// Tells whether the seed has given a game. If not, nothing has changed.
    fn deal(&mut self, seed: u32, stage: &mut Stage) -> bool;

    fn stake(&self) -> Stake {
        self.play().map_or(Stake::Ended, Play::stake)
    }

    fn status(&self) -> Status {
        self.play().map(Play::status).unwrap_or_default()
    }
}

/// A mode's game as bytes. It is a trait of its own, so that a device with no saves links none of it.
pub(super) trait Saved: Game {
    /// Writes the game as it will be once the move under way has played out, or nothing if that
    /// move ends it or there is no game. Returns the score that the move ends with. The game is
    /// left as it was.
    fn write(&mut self, writer: &mut Writer<'_>) -> u32;

    /// Takes a saved game. If the bytes are none, it is left with no game.
    fn read(&mut self, saved: Reader<'_>);

    /// Reads a saved game as `read` would, and gives only its stake and its score.
    fn inspect(&mut self, saved: &mut Reader<'_>) -> Result<(Stake, u32), Error>;
}

/// A game of some mode. Whatever changes what it would save sets the stage's `has_changes`.
pub(super) trait Play {
    fn status(&self) -> Status;

    fn stake(&self) -> Stake;

    fn command(&mut self, command: Command, stage: &mut Stage, log: Log<'_>);

    /// Goes on to the next part of what is moving, if this part has lasted long enough.
    fn tick(&mut self, stage: &mut Stage, log: Log<'_>);

    /// Jumps to the end of the move under way.
    fn finish_move(&mut self, stage: &mut Stage, log: Log<'_>);

    /// Fills in the fields of `view` that its status does not give.
    fn describe(&self, view: &mut View<'_>);

    /// Fills in the piece, the ground and the flare of a cell of the board.
    fn fill(&self, cell: &mut Cell, stage: &Stage);

    fn banner(&self, stage: &Stage) -> Option<Banner>;

    /// What the keys do now, on the board or on the result page. None that does nothing.
    fn keys(&self, keys: &mut KeyUses);

    /// The top of the result page, which says how the game ended.
    fn result(&self, lines: &mut PageLines);
}

/// What the mid-end keeps for each mode, from one game to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ledger {
    /// It counts the whole of a move as soon as that is made, so it does not depend on how
    /// much of the move was shown.
    pub best: u32,
    /// It follows the score on screen, so as not to give away how a move will end.
    pub shown_best: u32,
    /// Whether the present game has set the best score.
    pub is_best_new: bool,
    pub stored: Stored,
    /// What was stored before the last save, until it is known whether that has succeeded.
    pub stored_before: Option<Stored>,
}

impl Ledger {
    /// The present game has reached this score.
    pub(super) fn count(&mut self, score: u32) {
        self.is_best_new |= score > self.best;
        self.best = self.best.max(score);
    }
}

/// What the storage holds of a mode's game, as far as the mid-end knows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stored {
    /// The checksum of that game's bytes, which is 0 if there are none.
    pub sum: u32,
    /// Whether the mode's own game has changed since.
    pub is_behind: bool,
}
