//! All that the mid-end knows of a mode: a few facts, and one trait.

use core::panic::RefUnwindSafe;

use super::words::{Facts, KeyUses};
use super::{Command, Flare, Ground, Log, Micros, PageLines, Piece, Sketch, View, Words};
use crate::Pos;
use crate::save::{Error, Reader, Writer};

/// What is known of a mode before it has a game. Each mode's file has one, named `ABOUT`.
pub(super) struct About {
    /// Its line on the title page, which lists only the modes that have one.
    pub blurb: Option<&'static str>,
    pub help: Help,
}

/// A mode's page of help: its goal, its scoring and its prices.
pub(super) struct Help {
    pub picture: Sketch,
    /// At most seven lines of 19 characters, which fit beside the picture at 128x64.
    pub text: &'static [&'static str],
}

/// How long a message or a banner stays once the board is at rest.
pub(super) const MESSAGE_TIME: Micros = 1_500_000;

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

/// A game of some mode.
pub(super) trait Play: Sync + RefUnwindSafe {
    /// What tells apart the modes that share this type. Each mode's file has its `RULES`.
    type Rules: Copy + Sync + RefUnwindSafe
    where
        Self: Sized;

    fn deal(rules: Self::Rules, seed: u32, now: Micros) -> Option<Self>
    where
        Self: Sized;

    fn command(&mut self, command: Command, now: Micros, log: Log<'_>);

    /// Lets time pass, and tells whether the view has changed.
    fn tick(&mut self, now: Micros, log: Log<'_>) -> bool;

    fn stake(&self) -> Stake;

    fn score(&self) -> u32;

    fn is_moving(&self) -> bool;

    /// Fills in the fields of `view` that say how this game stands.
    fn describe(&self, view: &mut View<'_>);

    /// The piece that is in this cell or on its way there, at the view's `age`.
    fn piece(&self, pos: Pos, age: Micros) -> Option<Piece>;

    /// What is under the piece in this cell of the board, and what is over it.
    fn scenery(&self, _pos: Pos, _age: Micros) -> (Option<Ground>, Option<Flare>) {
        (None, None)
    }

    /// What goes beside the board, apart from the score.
    fn facts(&self) -> Facts;

    /// Two lines that cheer, while there is something to cheer.
    fn banner(&self) -> Option<[Words; 2]>;

    /// What the keys do now, on the board or on the result page. None that does nothing.
    fn keys(&self) -> KeyUses;

    /// The top of the result page, which says how the game ended.
    fn result(&self) -> PageLines;

    /// Whether a save would differ from one made at the last call.
    fn take_changes(&mut self) -> bool;

    /// The score once the move under way has played out.
    fn settled_score(&self) -> u32;

    /// Writes the game as it will be once the move under way has played out, or nothing if
    /// that move ends it.
    fn write(&self, writer: &mut Writer<'_>);

    /// A field that a release adds goes last, and must have a default for older saves.
    fn read(rules: Self::Rules, reader: &mut Reader<'_>) -> Result<Self, Error>
    where
        Self: Sized;
}
