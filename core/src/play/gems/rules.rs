//! What a mode may add to the classic game. Each default is Classic's own.

use core::fmt;
use core::panic::RefUnwindSafe;

use super::inputs::{Inputs, classic_inputs};
use super::motion::Pace;
use crate::diamond::{Gem, Wave};
use crate::play::words::{Facts, words};
use crate::play::{Command, Message, PageLine, PageLines, Words};

/// The rules of a game of gems. They hold no state: a round keeps their [`Counts`] for them,
/// so that one copy of its code serves every mode.
pub(in crate::play) trait Rules: Sync + RefUnwindSafe {
    fn colours(&self) -> usize {
        Gem::ALL.len()
    }

    /// If these have moves left, then a swap, a hint and an undo each cost one.
    fn counts_at_start(&self) -> Counts {
        Counts::default()
    }

    /// How a move's wave of this number is shown. The swap, and a deal, are wave 0.
    fn pace(&self, _wave: u32) -> Pace {
        Pace::Usual
    }

    /// What a command asks of the board, on which a gem is held or not.
    fn inputs(&self, command: Command, is_held: bool) -> Inputs {
        classic_inputs(command, is_held)
    }

    /// Counts a wave, and returns the points to add to its classic ones.
    fn count(&self, _counts: &mut Counts, _wave: Wave) -> u32 {
        0
    }

    fn score(&self, _counts: Counts, classic: u32) -> u32 {
        classic
    }

    /// This level's points so far, and those that it asks for.
    fn progress(&self, _counts: Counts, _score: u32) -> Option<(u32, u32)> {
        None
    }

    /// Acts on the end of a move or an undo, and returns what to tell the player of that.
    fn end_move(&self, _counts: &mut Counts, _score: u32) -> Option<Message> {
        None
    }

    /// Whether a board with no move is shuffled. Otherwise it ends the game.
    fn shuffles(&self) -> bool {
        false
    }

    fn facts(&self, _counts: Counts, _score: u32) -> Facts {
        Facts::new()
    }

    /// The banner for having reached this level.
    fn cheer(&self, _counts: Counts) -> Option<[Words; 2]> {
        None
    }

    fn result(&self, _counts: Counts, _score: u32) -> PageLines {
        PageLines::from_iter([PageLine::Heading(words!("No moves left"))])
    }

    /// Whether a game in progress, whose classic score is `score`, can have these counts.
    fn is_possible(&self, counts: Counts, _score: u32) -> bool {
        counts == Counts::default()
    }
}

impl fmt::Debug for dyn Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules").finish_non_exhaustive()
    }
}

/// What a mode of gems counts beside the classic game. What it does not use is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::play) struct Counts {
    pub level: u8,
    pub moves_left: u8,
    /// Each mode's file says what it holds here.
    pub points: u32,
}
