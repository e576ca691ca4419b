//! Our modes. The match-3 ones use only what is public, and the tests hold them to that by
//! compiling them a second time outside the crate.

mod blast;
mod classic;
mod dominoes;
mod leds;
mod levels;
mod received;

pub use blast::Blast;
pub use classic::Classic;
pub use dominoes::Dominoes;
pub use leds::Leds;
pub use levels::Levels;
pub use received::Received;

use super::Mode;

/// The modes of a device whose author lists none.
pub type DefaultModes = (Classic, Levels, Dominoes, Blast, Received);

#[expect(non_upper_case_globals, reason = "they are used as an enum's variants are")]
impl Mode {
    /// That of [`Classic`].
    pub const Classic: Self = Self { tag: 0, name: "Classic" };
    /// That of [`Levels`].
    pub const Levels: Self = Self { tag: 1, name: "Levels" };
    /// That of [`Dominoes`].
    pub const Dominoes: Self = Self { tag: 2, name: "Dominoes" };
    /// That of [`Leds`].
    pub const Leds: Self = Self { tag: 3, name: "LEDs" };
    /// That of [`Received`].
    pub const Received: Self = Self { tag: 4, name: "Received" };
    /// That of [`Blast`].
    pub const Blast: Self = Self { tag: 5, name: "Blast" };
}
