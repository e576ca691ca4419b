//! All that the mid-end knows of a mode: a few facts, and one trait.

use core::fmt;
use core::panic::RefUnwindSafe;

use super::words::{Facts, KeyUses};
use super::{Award, Command, Lines, Log, Message, Micros, Piece, Sketch, Words};
use crate::diamond::Verdict;
use crate::save::{Error, Reader, Writer};
use crate::{Direction, Pos};

/// What is known of a mode before it has a game. Each mode's file has one, named `ABOUT`.
#[derive(Debug)]
pub(super) struct About {
    pub name: &'static str,
    /// Its line on the title page, which lists only the modes that have one.
    pub blurb: Option<&'static str>,
    pub help: Help,
    pub home: Home,
    /// The bytes of its record in a save, or `None` if it is not saved.
    pub record_len: Option<usize>,
}

/// A mode's page of help: its goal, its scoring and its prices.
#[derive(Debug)]
pub(super) struct Help {
    pub picture: Sketch,
    /// At most seven lines of 19 characters, which fit beside the picture at 128x64.
    pub text: &'static [&'static str],
}

/// How long a message or a banner stays once the board is at rest.
pub(super) const MESSAGE_TIME: Micros = 1_500_000;

/// Which devices have a mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Home {
    /// Those with a screen or a terminal, and menus.
    Screen,
    /// Those with 25 LEDs and two buttons.
    Leds,
    Both,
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

/// A game of some mode.
pub(super) trait Play: Sync + RefUnwindSafe {
    fn deal(seed: u32, now: Micros) -> Option<Self>
    where
        Self: Sized;

    /// Sets the same game up again, if that is what "play again" means here, and tells
    /// whether it did. Otherwise the mid-end deals another.
    fn start_over(&mut self, _now: Micros) -> bool {
        false
    }

    fn command(&mut self, command: Command, now: Micros, log: Log<'_>);

    /// Lets time pass, and tells whether the view has changed.
    fn tick(&mut self, _now: Micros, _log: Log<'_>) -> bool {
        false
    }

    fn stake(&self) -> Stake;

    fn score(&self) -> u32;

    fn moment(&self) -> Moment;

    /// The piece that is in this cell or on its way there, `age` after [`Moment::since`].
    fn piece(&self, pos: Pos, age: Micros) -> Option<Piece>;

    /// What goes beside the board, apart from the score.
    fn facts(&self) -> Facts {
        Facts::new()
    }

    /// Two lines that cheer, while there is something to cheer.
    fn banner(&self) -> Option<[Words; 2]> {
        None
    }

    /// What the keys do now, on the board or on the result page. None that does nothing.
    fn keys(&self) -> KeyUses;

    /// The top of the result page, which says how the game ended.
    fn result(&self) -> Lines;

    // A mode that is not saved needs none of the rest.

    /// Whether a save would differ from one made at the last call.
    fn take_news(&mut self) -> bool {
        false
    }

    /// The score once the move under way has played out.
    fn settled_score(&self) -> u32 {
        self.score()
    }

    /// Writes the game as it will be once the move under way has played out, or that
    /// there is none if that move ends it.
    fn write(&self, _writer: &mut Writer<'_>) {}

    fn read(_reader: &mut Reader<'_>) -> Result<Self, Error>
    where
        Self: Sized,
    {
        Err(Error::Unfit)
    }
}

/// How a game stands. The fields go to those of a [`View`](super::View) with the same names.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moment {
    /// Whether the result should now cover the board.
    pub shows_result: bool,
    /// When this motion or rest began.
    pub since: Micros,
    /// When the game will next change by itself, though it is at rest.
    pub alarm: Option<Micros>,
    pub is_moving: bool,
    pub side: usize,
    pub level: u8,
    pub progress: Option<(u32, u32)>,
    pub moves_left: Option<u8>,
    pub seed: Option<u32>,
    pub cursor: Pos,
    pub aim: Option<Direction>,
    pub hint: Option<[Pos; 2]>,
    pub targets: Option<[Pos; 3]>,
    pub awards: [Option<Award>; 2],
    pub verdict: Option<Verdict>,
    pub is_swapping: bool,
    pub message: Option<Message>,
}

/// A game's own `Debug` would be linked into every image, through the trait's table.
impl fmt::Debug for dyn Play + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").finish_non_exhaustive()
    }
}
