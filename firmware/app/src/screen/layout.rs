//! Where things go on a display of any size.

use core::fmt;

use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::ascii::{FONT_5X8, FONT_6X10, FONT_7X13, FONT_10X20};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::sprite::{self, Sprites};

/// Cells a side.
pub const SIDE: usize = 8;
pub const LARGEST_TILE: usize = 36;

/// Sizes that go together. Gems are drawn for each, since scaled ones look rough.
pub struct Scale {
    /// A cell's side, in pixels.
    pub tile: i32,
    /// The width of the board's rim, and of the cursor's frame.
    pub line: i32,
    pub sprites: Sprites,
    /// A line of 21 characters fits the display.
    pub small: &'static MonoFont<'static>,
    /// A line of 16 does.
    pub large: &'static MonoFont<'static>,
    pub status: &'static MonoFont<'static>,
    least: Size,
}

#[rustfmt::skip]
const COLOUR: [Scale; 3] = [
    Scale { tile: 36, line: 2, sprites: sprite::LARGE, small: &FONT_10X20, large: &FONT_10X20, status: &FONT_10X20, least: Size::new(296, 320) },
    Scale { tile: 26, line: 2, sprites: sprite::MEDIUM, small: &FONT_7X13, large: &FONT_10X20, status: &FONT_10X20, least: Size::new(216, 240) },
    Scale { tile: 14, line: 1, sprites: sprite::SMALL, small: &FONT_6X10, large: &FONT_7X13, status: &FONT_6X10, least: Size::new(128, 128) },
];
#[rustfmt::skip]
const ONE_COLOUR: Scale =
    Scale { tile: 8, line: 0, sprites: sprite::SHAPES, small: &FONT_5X8, large: &FONT_6X10, status: &FONT_6X10, least: Size::new(128, 64) };

/// A display that cannot show the game: under 128x128 in colour, or 128x64 in one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooSmall {
    size: Size,
    pub(super) least: Size,
}

impl fmt::Display for TooSmall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(a, b), (c, d)] = [self.size, self.least].map(|size| (size.width, size.height));
        write!(f, "the display is {a}x{b}, and the game needs {c}x{d}")
    }
}

impl core::error::Error for TooSmall {}

pub struct Layout {
    pub scale: &'static Scale,
    pub display: Rectangle,
    pub board: Rectangle,
    /// A line above the board or, in one colour, a column beside it.
    pub status: Rectangle,
    pub is_colour: bool,
}

impl Layout {
    /// The largest scale that fits, in the middle of the display.
    pub fn new(display: Rectangle, is_colour: bool) -> Result<Self, TooSmall> {
        let scales: &[Scale] = if is_colour { &COLOUR } else { &[ONE_COLOUR] };
        let fits = |scale: &&Scale| scale.least.component_min(display.size) == scale.least;
        let refusal = TooSmall { size: display.size, least: scales[scales.len() - 1].least };
        let scale = scales.iter().find(fits).ok_or(refusal)?;

        let (used, side) = (centred(display, scale.least), scale.tile * SIDE as i32);
        let (board, status) = if is_colour {
            let left = (scale.least.width as i32 - side) / 2;
            let top = scale.least.height as i32 - side - 2 * scale.line;
            let height = scale.status.character_size.height as i32;
            let status_top = (top - scale.line - height) / 2;
            ((left, top), [left - scale.line, status_top, side + 2 * scale.line, height])
        } else {
            ((0, 0), [side + 4, 0, side - 4, side])
        };
        let area = |[x, y, width, height]: [i32; 4]| {
            Rectangle::new(used.top_left + Point::new(x, y), Size::new(width as u32, height as u32))
        };
        let (board, status) = (area([board.0, board.1, side, side]), area(status));
        Ok(Self { scale, display, board, status, is_colour })
    }
}

pub fn centred(within: Rectangle, size: Size) -> Rectangle {
    Rectangle::new(within.top_left + within.size.saturating_sub(size) / 2, size)
}
