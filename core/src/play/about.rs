//! What is known of a mode before it has a game.

use core::fmt;

use super::{LONGEST_SIDE, Sketch};

/// The tags from here on are for other people's modes.
pub(super) const FIRST_OWN_TAG: u8 = 128;

/// Which game: a name for the pages, and a tag for its record in a save. Ours are constants,
/// such as [`Mode::Classic`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mode {
    pub(super) tag: u8,
    pub(super) name: &'static str,
}

impl Mode {
    /// A mode of your own. Saves know it by its tag, so that must never change.
    ///
    /// # Panics
    ///
    /// If the tag is below 128, where ours are, or the name is not 1 to 8 ASCII characters. In
    /// a constant, that stops the build.
    pub const fn new(tag: u8, name: &'static str) -> Self {
        assert!(tag >= FIRST_OWN_TAG, "tags below 128 are gridfall's own");
        assert!(name.is_ascii() && matches!(name.len(), 1..=8), "a name has 1 to 8 ASCII letters");
        Self { tag, name }
    }

    /// What the pages call it.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Debug for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Mode {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=str}", self.name);
    }
}

/// A mode's name, words and settings. Start from [`About::new`], and change what differs.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// Its name and its tag.
    pub mode: Mode,
    /// Its line on the title page, of at most 24 ASCII characters.
    pub blurb: &'static str,
    /// Its pages of help, of which there should be at least one.
    pub help: &'static [Help],
    /// Its board's rows, and its columns: at most 8. For another shape, leave holes.
    pub side: usize,
    /// Which of our pictures it needs.
    pub art: Art,
    /// How far back undo goes.
    pub undo: Undo,
    /// Winning this level, or a game with no levels, wins the game.
    pub last_level: u8,
    /// Whether a level may be tried again. Otherwise losing it ends the game.
    pub can_retry: bool,
    /// Whether it plays the boards that [`Midend::receive`](super::Midend::receive) is given,
    /// which it reads as 64 letters. It is then neither saved nor on the title page, and a new
    /// game of it starts level 0 again.
    pub is_received: bool,
}

impl About {
    /// A game of plain gems on 8x8, with no levels, that can undo 16 moves.
    pub const fn new(mode: Mode, blurb: &'static str, help: &'static [Help]) -> Self {
        Self {
            mode,
            blurb,
            help,
            side: LONGEST_SIDE,
            art: Art::Gems,
            undo: Undo::Moves(16),
            last_level: 0,
            can_retry: false,
            is_received: false,
        }
    }
}

/// A page of help.
#[derive(Clone, Copy, Debug)]
pub struct Help {
    /// It goes above the text or, on the smallest displays, beside it.
    pub picture: Sketch,
    /// Lines of ASCII. Seven of 19 characters fit every display, beside a picture that is four
    /// cells wide. Ten of 24 fit a display with colour, under a picture of one row.
    pub text: &'static [&'static str],
}

/// The pictures that a mode needs, beside any of its own. A device links only those of its modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Art {
    /// Plain gems and holes.
    Gems,
    /// Also beams, bombs, prisms, their flares, and frost. These need a display with colour. On
    /// a device with no such mode, they are plain squares.
    SpecialGems,
    /// Dominoes.
    Dominoes,
    /// Three kinds of gem on 25 LEDs. Such a mode moves slowly, has no hints, is swapped by
    /// holding one of two buttons, and is not on the title page.
    Leds,
}

/// How far back undo goes. It never passes the start of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undo {
    /// This many moves, from 0 to 32. They are not saved.
    Moves(u8),
    /// To the start of a level of at most 32 moves, even after a save. The mode's bytes then
    /// describe the level as it began, but with the moves that are left now, and the round adds
    /// the swaps and replays them. Until the level ends, its waves must not depend on that count.
    WholeLevel,
}
