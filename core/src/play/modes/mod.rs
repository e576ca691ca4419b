//! The modes: a file each, and a row of the table below.

mod blast;
mod classic;
mod dominoes;
mod leds;
mod levels;
mod received;

use core::marker::PhantomData;

use super::gems::Round;
use super::list::{Games, Listed, Modes, Slots};
use super::slot::{AnySlot, Slot};

/// Makes [`Mode`], and a type for each mode by which a device lists it. A row has the mode,
/// what the pages call it, its file, and the type of its game.
macro_rules! modes {
    ($($(#[$doc:meta])* $mode:ident $name:literal in $file:ident: $game:ty,)*) => {
        /// Which game. Each keeps its place while another is played.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum Mode {
            $($(#[$doc])* $mode,)*
        }

        impl Mode {
            pub(super) const ALL: &[Self] = &[$(Self::$mode),*];

            /// What the pages call it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$mode => $name,)*
                }
            }
        }

        $(
            $(#[$doc])*
            ///
            /// This type names the mode in a list of [`Modes`].
            #[derive(Clone, Copy, Debug)]
            #[allow(unreachable_pub, reason = "every device has `Received`, so none lists it")]
            pub struct $mode;

            impl Modes for $mode {
                type Slots<const UNDO: usize> = Listed<Self, $game, UNDO>;
            }

            impl<const UNDO: usize> Slots for Listed<$mode, $game, UNDO> {
                const EMPTY: Self = Self(Slot::new(&$file::ABOUT, $file::RULES), PhantomData);
                const FIRST: Mode = Mode::$mode;
                const NEEDS_COLOUR: bool = Mode::$mode.needs_colour();
            }

            impl<const UNDO: usize> Games for Listed<$mode, $game, UNDO> {
                fn slot(&self, mode: Mode) -> Option<&dyn AnySlot> {
                    (mode == Mode::$mode).then_some(&self.0)
                }

                fn slot_mut(&mut self, mode: Mode) -> Option<&mut dyn AnySlot> {
                    (mode == Mode::$mode).then_some(&mut self.0)
                }
            }
        )*
    };
}

// A mode's place here is its number in a save, so a new row goes last.
modes! {
    /// 8x8 with seven colours, until no move is left.
    Classic "Classic" in classic: Round<8, UNDO>,
    /// Each level asks for points within a number of moves.
    Levels "Levels" in levels: Round<8, UNDO>,
    /// One push must topple every domino.
    Dominoes "Dominoes" in dominoes: dominoes::Puzzle,
    /// 5x5 with three kinds, for twenty moves, on a micro:bit's LEDs.
    Leds "LEDs" in leds: leds::Game,
    /// The classic game on a board from outside. Every device has it, and none saves it.
    Received "Received" in received: Round<8, UNDO>,
    /// Levels with frost to thaw, holes and special gems. It needs a display with colour.
    Blast "Blast" in blast: blast::Game,
}

/// The modes of a device whose author lists none: those for a screen or, with `ON_LEDS`,
/// those for two buttons and 25 LEDs.
#[derive(Clone, Copy, Debug)]
pub struct DefaultModes<const ON_LEDS: bool = false>;

impl Modes for DefaultModes<false> {
    type Slots<const UNDO: usize> = <(Classic, Levels, Dominoes, Blast) as Modes>::Slots<UNDO>;
}

impl Modes for DefaultModes<true> {
    type Slots<const UNDO: usize> = <(Classic, Leds) as Modes>::Slots<UNDO>;
}

impl Mode {
    pub(super) const fn needs_colour(self) -> bool {
        matches!(self, Self::Blast)
    }

    pub(super) fn is_saved(self) -> bool {
        self != Self::Received
    }
}
