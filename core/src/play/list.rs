//! A device's list of modes, which also holds their games. The list is a type, so that a mode
//! that is not in it takes neither flash nor RAM.

use core::fmt::{self, Debug};

use super::game::{Game, Saved};
use super::{About, Art, LONGEST_SIDE, Mode};

/// The modes that a device offers, in the order of its title page: one mode, or a tuple of up
/// to five. For up to seven, put one tuple in another.
///
/// ```
/// use gridfall_core::play::{Classic, Dominoes, Midend, Mode};
///
/// let games = Midend::<(Classic, Dominoes)>::new();
/// assert!(games.view().modes().eq([Mode::Classic, Mode::Dominoes]));
/// ```
///
/// Two modes with one tag stop the build.
///
/// ```compile_fail,E0080
/// use gridfall_core::play::{Classic, Levels, Midend};
///
/// let games = Midend::<(Classic, Levels, Classic)>::new();
/// ```
#[expect(private_bounds, private_interfaces, reason = "a mode of one's own is a `Round`")]
pub trait Modes: Games + Default {
    #[doc(hidden)]
    const SUMMARY: Summary;
}

/// What must be known of a list when it is compiled.
pub(super) struct Summary {
    pub first: Mode,
    len: usize,
    tags: [bool; 256],
    /// A bit for each [`Art`] that it needs.
    pub art: u8,
    pub takes_boards: bool,
}

impl Summary {
    pub(super) const fn of(about: &About) -> Self {
        assert!(matches!(about.side, 1..=LONGEST_SIDE), "a board's side is 1 to 8");
        let mut tags = [false; 256];
        tags[about.mode.tag as usize] = true;
        Self {
            first: about.mode,
            len: 1,
            tags,
            art: 1 << about.art as u8,
            takes_boards: about.is_received,
        }
    }

    const fn and(mut self, other: Self) -> Self {
        let mut tag = 0;
        while tag < self.tags.len() {
            assert!(!(self.tags[tag] && other.tags[tag]), "two modes of the list have one tag");
            self.tags[tag] |= other.tags[tag];
            tag += 1;
        }
        self.len += other.len;
        assert!(self.len <= 7, "the title page has room for seven modes");
        self.art |= other.art;
        self.takes_boards |= other.takes_boards;
        self
    }
}

/// The modes of a device, whatever its list.
pub(super) trait Games: Sync {
    /// The mode that comes after `to_skip` others. Each mode that is passed counts that down.
    fn nth(&self, to_skip: &mut usize) -> Option<&dyn Game>;

    fn nth_mut(&mut self, to_skip: &mut usize) -> Option<&mut dyn Game>;

    /// Gives each mode to `visit`. It is not in the trait's table, so it is linked only if called.
    fn each(&mut self, visit: &mut dyn FnMut(&mut dyn Saved))
    where
        Self: Sized;

    /// The same, for the modes that are saved.
    fn each_saved(&mut self, visit: &mut dyn FnMut(&mut dyn Saved))
    where
        Self: Sized,
    {
        self.each(&mut |game| {
            if !game.about().is_received {
                visit(game);
            }
        });
    }
}

impl<'a> dyn Games + 'a {
    pub(super) fn all(&self) -> impl Iterator<Item = &dyn Game> + use<'_, 'a> {
        (0..).map_while(|mut index| self.nth(&mut index))
    }

    #[inline(never)]
    pub(super) fn get(&self, mode: Mode) -> Option<&dyn Game> {
        self.all().find(|game| game.about().mode.tag == mode.tag)
    }

    pub(super) fn get_mut(&mut self, mode: Mode) -> Option<&mut dyn Game> {
        let mut index = self.all().position(|game| game.about().mode.tag == mode.tag)?;
        self.nth_mut(&mut index)
    }

    /// The modes of the title page, from the top.
    pub(super) fn offered(&self, has_colour: bool) -> impl Iterator<Item = Mode> + use<'_, 'a> {
        let is_offered = move |about: &&About| match about.art {
            Art::Gems | Art::Dominoes => !about.is_received,
            Art::SpecialGems => !about.is_received && has_colour,
            Art::Leds => false,
        };
        self.all().map(Game::about).filter(is_offered).map(|about| about.mode)
    }
}

/// The games' own `Debug` would be linked into every image, through the trait's table.
impl Debug for dyn Games + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games").finish_non_exhaustive()
    }
}

/// Tells whether nothing was left to skip.
fn count_down(to_skip: &mut usize) -> bool {
    let is_reached = *to_skip == 0;
    *to_skip = to_skip.saturating_sub(1);
    is_reached
}

impl<G: Saved> Games for G {
    fn nth(&self, to_skip: &mut usize) -> Option<&dyn Game> {
        count_down(to_skip).then_some(self)
    }

    fn nth_mut(&mut self, to_skip: &mut usize) -> Option<&mut dyn Game> {
        count_down(to_skip).then_some(self)
    }

    fn each(&mut self, visit: &mut dyn FnMut(&mut dyn Saved)) {
        visit(self);
    }
}

/// Rust has no way to say "a tuple of any length".
macro_rules! tuple {
    ($($mode:ident $index:tt),+) => {
        #[expect(private_interfaces, reason = "it is hidden")]
        impl<A: Modes, $($mode: Modes),+> Modes for (A, $($mode),+) {
            const SUMMARY: Summary = A::SUMMARY$(.and($mode::SUMMARY))+;
        }

        impl<A: Games, $($mode: Games),+> Games for (A, $($mode),+) {
            fn nth(&self, to_skip: &mut usize) -> Option<&dyn Game> {
                self.0.nth(to_skip)$(.or_else(|| self.$index.nth(to_skip)))+
            }

            fn nth_mut(&mut self, to_skip: &mut usize) -> Option<&mut dyn Game> {
                self.0.nth_mut(to_skip)$(.or_else(|| self.$index.nth_mut(to_skip)))+
            }

            fn each(&mut self, visit: &mut dyn FnMut(&mut dyn Saved)) {
                self.0.each(visit);
                $(self.$index.each(visit);)+
            }
        }
    };
}

tuple!(B 1);
tuple!(B 1, C 2);
tuple!(B 1, C 2, D 3);
tuple!(B 1, C 2, D 3, E 4);
