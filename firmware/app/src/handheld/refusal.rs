//! Why a board cannot be a handheld.

use core::fmt;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;

use crate::TooSmall;
use crate::screen::draw_refusal;

/// Why [`Setup::new`](crate::Setup::new) refuses a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// Its display is too small.
    TooSmall(TooSmall),
    /// Its keys lack one of the four directions, or have neither `A` nor `Centre`.
    KeysCannotPlay,
}

impl Refusal {
    /// Says so on the display itself, as far as that fits.
    ///
    /// # Errors
    ///
    /// The display's own.
    pub fn draw<D: DrawTarget<Color: From<Rgb565>>>(&self, to: &mut D) -> Result<(), D::Error> {
        match self {
            Self::TooSmall(too_small) => too_small.draw(to),
            Self::KeysCannotPlay => draw_refusal(
                to,
                format_args!("Too few keys\nNeed four directions,\nand A or Centre"),
            ),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooSmall(too_small) => too_small.fmt(f),
            Self::KeysCannotPlay => f.write_str("the game needs four directions, and A or Centre"),
        }
    }
}

impl core::error::Error for Refusal {}
