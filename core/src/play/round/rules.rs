//! What differs from one match-3 mode to another.

use core::fmt;

use crate::Pos;
use crate::diamond::{Swap, Verdict};
use crate::play::{About, Effects, Look, Status};
use crate::save::{Error, Reader, Writer};

/// A match-3 game, with no player and no time in it. A [`Round`](super::Round) adds the cursor,
/// touch, motion, hints, undo and their prices, and a mid-end adds the pages and the saves.
///
/// The same swaps must always give the same game, so keep the random generator in it. The round
/// keeps three clones, and undoes a move by replaying the ones before.
///
/// The example `own_game` of gridfall-app is a whole mode.
pub trait Rules: Clone + Sync + 'static {
    /// Its name, its help and its settings.
    const ABOUT: About;

    /// A new game, at the start of any first level, or `None` if this seed gives none.
    fn deal(seed: u32) -> Option<Self>;

    /// Whether the swap may be made. Its second cell may be off the board. With colours of your
    /// own, or for a swap that needs no run, say [`Verdict::Allowed`] or [`Verdict::NoRun`].
    fn check(&self, swap: Swap) -> Verdict;

    /// Makes a swap that is legal, and clears nothing yet.
    fn swap(&mut self, swap: Swap);

    /// Plays one wave, and [records](Effects::record) its events. The first wave that clears
    /// nothing ends the move, and is the place to shuffle a board that has no move left.
    fn wave(&mut self, effects: &mut Effects);

    /// The swap to suggest.
    fn hint(&self) -> Option<Swap>;

    /// The score, the goal, and whether the level is won or lost.
    fn status(&self) -> Status;

    /// How a cell of the board looks.
    fn look(&self, pos: Pos) -> Look;

    /// Writes the game between two moves, in at most 200 bytes. All the modes of a device share
    /// the [`SAVE_LEN`](crate::play::SAVE_LEN) bytes of a save. With
    /// [`Undo::WholeLevel`](crate::play::Undo::WholeLevel), it writes the level's start instead.
    fn write(&self, writer: &mut Writer<'_>);

    /// Reads exactly what [`write`](Self::write) wrote.
    ///
    /// # Errors
    ///
    /// [`Error::Unfit`], if the bytes run out or are of a game that cannot be.
    fn read(reader: &mut Reader<'_>) -> Result<Self, Error>;

    /// A mode whose status has `moves_left` must store them here. The round counts them down.
    fn set_moves_left(&mut self, _moves: u8) {}

    /// A mode with levels starts this one: the next after a win, or the same to try it again.
    /// Whether a new try keeps the last one's score is up to the mode.
    fn start_level(&mut self, _level: u8) {}

    /// Words to show when a level is won or lost. A banner between levels shows one line of 16
    /// characters, the page of a lost game shows two, and that of a won game shows none.
    ///
    /// # Errors
    ///
    /// Those of `words`.
    fn remark(&self, _words: &mut dyn fmt::Write) -> fmt::Result {
        Ok(())
    }

    /// What to teach now. The round asks at the start of a level and after every move.
    fn lesson(&self) -> Option<Lesson> {
        None
    }
}

/// Words that cover the board's last two rows until the next key.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// Two lines of up to 20 characters.
    pub words: [&'static str; 2],
    /// A swap that shows it, which is marked for free.
    pub swap: Option<Swap>,
}

/// The three moments of a game that a round keeps.
#[derive(Clone, Copy)]
pub(super) enum Moment {
    Now,
    /// It is on screen while the last wave's pieces go.
    BeforeWave,
    /// Undo replays the swaps from here.
    Start,
}

/// Those three, whatever their type, so that a round's code is compiled once for all modes.
/// A method that has the name of one in [`Rules`] is that of the game as it is now.
pub(super) trait AnyRules {
    fn copy(&mut self, from: Moment, to: Moment);
    fn look(&self, moment: Moment, pos: Pos) -> Look;
    fn check(&self, swap: Swap) -> Verdict;
    fn swap(&mut self, swap: Swap);
    fn wave(&mut self, effects: &mut Effects);
    fn hint(&self) -> Option<Swap>;
    fn status(&self) -> Status;
    fn write(&self, writer: &mut Writer<'_>);
    fn set_moves_left(&mut self, moves: u8);
    fn start_level(&mut self, level: u8);
    fn remark(&self, words: &mut dyn fmt::Write) -> fmt::Result;
    fn lesson(&self) -> Option<Lesson>;
}

pub(super) const NOW: usize = Moment::Now as usize;

impl<R: Rules> AnyRules for [R; 3] {
    fn copy(&mut self, from: Moment, to: Moment) {
        if let Ok([from, to]) = self.get_disjoint_mut([from as usize, to as usize]) {
            to.clone_from(from);
        }
    }
    fn look(&self, moment: Moment, pos: Pos) -> Look {
        self[moment as usize].look(pos)
    }
    fn check(&self, swap: Swap) -> Verdict {
        self[NOW].check(swap)
    }
    fn swap(&mut self, swap: Swap) {
        self[NOW].swap(swap);
    }
    fn wave(&mut self, effects: &mut Effects) {
        self[NOW].wave(effects);
    }
    fn hint(&self) -> Option<Swap> {
        self[NOW].hint()
    }
    fn status(&self) -> Status {
        self[NOW].status()
    }
    fn write(&self, writer: &mut Writer<'_>) {
        self[NOW].write(writer);
    }
    fn set_moves_left(&mut self, moves: u8) {
        self[NOW].set_moves_left(moves);
    }
    fn start_level(&mut self, level: u8) {
        self[NOW].start_level(level);
    }
    fn remark(&self, words: &mut dyn fmt::Write) -> fmt::Result {
        self[NOW].remark(words)
    }
    fn lesson(&self) -> Option<Lesson> {
        self[NOW].lesson()
    }
}
