//! The modes: a file each, and a row of the table below.

mod classic;
mod dominoes;
mod leds;
mod levels;
mod received;

use super::Micros;
use super::game::{About, Play, Stake};
use crate::save::{Error, Reader};

/// Makes [`Mode`] and [`Games`] from rows of a name, a file and that file's game.
macro_rules! modes {
    ($($(#[$doc:meta])* $mode:ident in $file:ident: $game:ty,)*) => {
        /// Which game. Each keeps its place while another is played.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum Mode {
            $($(#[$doc])* $mode,)*
        }

        impl Mode {
            pub(super) const ALL: &[Self] = &[$(Self::$mode),*];

            pub(super) const fn about(self) -> &'static About {
                match self {
                    $(Self::$mode => &$file::ABOUT,)*
                }
            }
        }

        /// Each mode's game, if it has one.
        #[derive(Clone, Debug)]
        pub(super) struct Games<const UNDO: usize> {
            $(pub $file: Option<$game>,)*
        }

        impl<const UNDO: usize> Games<UNDO> {
            pub(super) const fn new() -> Self {
                Self { $($file: None,)* }
            }

            pub(super) fn slot(&self, mode: Mode) -> &dyn Slot {
                match mode {
                    $(Mode::$mode => &self.$file,)*
                }
            }

            pub(super) fn slot_mut(&mut self, mode: Mode) -> &mut dyn Slot {
                match mode {
                    $(Mode::$mode => &mut self.$file,)*
                }
            }
        }
    };
}

// A mode's place here is its number in a save, so a new row goes last.
modes! {
    /// 8x8 with seven colours, until no move is left.
    Classic in classic: classic::Classic<UNDO>,
    /// Each level asks for points within a number of moves.
    Levels in levels: levels::Levels<UNDO>,
    /// One push must topple every domino.
    Dominoes in dominoes: dominoes::Dominoes,
    /// 5x5 with three kinds, for twenty moves, on a micro:bit's LEDs.
    Leds in leds: leds::Leds,
    /// The classic game on a board or a seed from outside. It is not saved.
    Received in received: received::Received<UNDO>,
}

impl Mode {
    pub(super) const COUNT: usize = Self::ALL.len();

    /// What the pages call it.
    pub const fn name(self) -> &'static str {
        self.about().name
    }

    /// The modes of the title page, from the top.
    pub fn offered() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|mode| mode.about().blurb.is_some())
    }

    pub(super) const fn is_kept(self) -> bool {
        self.about().record_len.is_some()
    }
}

impl<const UNDO: usize> Games<UNDO> {
    pub(super) fn get(&self, mode: Mode) -> Option<&dyn Play> {
        self.slot(mode).game()
    }

    pub(super) fn get_mut(&mut self, mode: Mode) -> Option<&mut dyn Play> {
        self.slot_mut(mode).game_mut()
    }

    pub(super) fn stake(&self, mode: Mode) -> Stake {
        self.get(mode).map_or(Stake::Ended, Play::stake)
    }
}

/// The place of one mode's game, whatever its type.
pub(super) trait Slot {
    fn game(&self) -> Option<&dyn Play>;
    fn game_mut(&mut self) -> Option<&mut dyn Play>;
    fn deal(&mut self, seed: u32, now: Micros);
    /// Whether `restore` would take this record.
    fn check(&self, record: Reader<'_>) -> Result<(), Error>;
    fn restore(&mut self, record: Option<Reader<'_>>);
}

impl<G: Play> Slot for Option<G> {
    fn game(&self) -> Option<&dyn Play> {
        Some(self.as_ref()?)
    }

    fn game_mut(&mut self) -> Option<&mut dyn Play> {
        Some(self.as_mut()?)
    }

    fn deal(&mut self, seed: u32, now: Micros) {
        *self = G::deal(seed, now);
    }

    // These two use no adaptors, as each would copy the game on a small chip's stack.
    fn check(&self, mut record: Reader<'_>) -> Result<(), Error> {
        match G::read(&mut record) {
            Ok(_) => Ok(()),
            Err(error) => Err(error),
        }
    }

    fn restore(&mut self, record: Option<Reader<'_>>) {
        *self = None;
        if let Some(mut record) = record
            && let Ok(game) = G::read(&mut record)
        {
            *self = Some(game);
        }
    }
}
