//! A device's list of modes. The list is a type, so that a mode that is not in it takes
//! neither flash nor RAM.

use core::fmt::{self, Debug};
use core::marker::PhantomData;
use core::panic::RefUnwindSafe;

use super::Mode;
use super::game::{Play, Stake};
use super::slot::{AnySlot, Best, Slot};

/// The modes that a device offers: one mode, or a tuple of up to four.
///
/// ```
/// use gridfall_core::play::{Classic, Dominoes, Midend, Mode};
///
/// let games = Midend::<16, false, (Classic, Dominoes)>::new();
/// assert!(games.view().modes().eq([Mode::Classic, Mode::Dominoes]));
/// ```
pub trait Modes {
    /// A slot for each of them.
    #[doc(hidden)]
    #[expect(private_bounds, reason = "only this crate can make a mode")]
    type Slots<const UNDO: usize>: Slots;
}

impl<A: Modes, B: Modes> Modes for (A, B) {
    type Slots<const UNDO: usize> = (A::Slots<UNDO>, B::Slots<UNDO>);
}

impl<A: Modes, B: Modes, C: Modes> Modes for (A, B, C) {
    type Slots<const UNDO: usize> = <(A, (B, C)) as Modes>::Slots<UNDO>;
}

impl<A: Modes, B: Modes, C: Modes, D: Modes> Modes for (A, B, C, D) {
    type Slots<const UNDO: usize> = <(A, (B, C, D)) as Modes>::Slots<UNDO>;
}

/// The slot of the mode `M`, whose game is a `G`. Modes with the same `G` share its code.
#[derive(Clone, Debug)]
#[expect(private_bounds, reason = "only this crate can make a mode")]
pub struct Listed<M, G: Play, const UNDO: usize>(pub(super) Slot<G>, pub(super) PhantomData<M>);

/// The slots of a list, as the mid-end holds them.
pub(super) trait Slots: Games + Clone + Debug {
    const EMPTY: Self;
    const FIRST: Mode;
    /// Whether any of the modes does.
    const NEEDS_COLOUR: bool;
}

impl<A: Slots, B: Slots> Slots for (A, B) {
    const EMPTY: Self = (A::EMPTY, B::EMPTY);
    const FIRST: Mode = A::FIRST;
    const NEEDS_COLOUR: bool = A::NEEDS_COLOUR || B::NEEDS_COLOUR;
}

/// The games of a device, whatever its list.
pub(super) trait Games: Sync + RefUnwindSafe {
    /// `None` for a mode that is not in the list.
    fn slot(&self, mode: Mode) -> Option<&dyn AnySlot>;

    fn slot_mut(&mut self, mode: Mode) -> Option<&mut dyn AnySlot>;

    fn get(&self, mode: Mode) -> Option<&dyn Play> {
        self.slot(mode)?.game()
    }

    fn get_mut(&mut self, mode: Mode) -> Option<&mut dyn Play> {
        self.slot_mut(mode)?.game_mut()
    }

    fn stake(&self, mode: Mode) -> Stake {
        self.get(mode).map_or(Stake::Ended, Play::stake)
    }

    fn best(&self, mode: Mode) -> Best {
        self.slot(mode).map_or(Best::of(0), |slot| slot.best())
    }
}

impl<'a> dyn Games + 'a {
    /// The modes of the title page, from the top.
    pub(super) fn offered(&self, has_colour: bool) -> impl Iterator<Item = Mode> {
        let has_blurb = |mode| self.slot(mode).is_some_and(|slot| slot.about().blurb.is_some());
        Mode::ALL
            .iter()
            .copied()
            .filter(move |&mode| has_blurb(mode) && (has_colour || !mode.needs_colour()))
    }
}

impl<A: Games, B: Games> Games for (A, B) {
    fn slot(&self, mode: Mode) -> Option<&dyn AnySlot> {
        self.0.slot(mode).or_else(|| self.1.slot(mode))
    }

    fn slot_mut(&mut self, mode: Mode) -> Option<&mut dyn AnySlot> {
        self.0.slot_mut(mode).or_else(|| self.1.slot_mut(mode))
    }
}

/// The games' own `Debug` would be linked into every image, through the trait's table.
impl Debug for dyn Games + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games").finish_non_exhaustive()
    }
}
