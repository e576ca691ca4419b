//! Where things go on a display of any size.

use core::fmt;

use embedded_graphics::image::ImageRaw;
use embedded_graphics::mono_font::ascii::{
    FONT_5X8, FONT_6X10, FONT_7X13_BOLD, FONT_9X15, FONT_10X20,
};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::raw::RawData;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

use super::palette::{NIGHT, WHITE};
use super::sprite::{self, Sprites};

/// The cells on a side of the largest board.
const SIDE: u32 = 8;

/// The printable ASCII characters in order, all of one size. It is a `MonoFont` less its table
/// of characters, whose code need not be linked.
#[derive(Debug)]
pub(crate) struct Glyphs {
    pub image: ImageRaw<'static, BinaryColor>,
    pub character_size: Size,
}

pub(super) type Font = &'static Glyphs;

const fn glyphs(font: &MonoFont<'static>) -> Glyphs {
    Glyphs { image: font.image, character_size: font.character_size }
}

static TINY: Glyphs = glyphs(&FONT_5X8);
static NARROW: Glyphs = glyphs(&FONT_6X10);
static BOLD: Glyphs = glyphs(&FONT_7X13_BOLD);
static PLAIN: Glyphs = glyphs(&FONT_9X15);
static TALL: Glyphs = glyphs(&FONT_10X20);

/// Sizes that go together. Gems are drawn for each, since scaled ones look rough.
#[derive(Debug)]
pub(crate) struct Scale {
    /// A gem's cell, in pixels.
    pub tile: u32,
    is_colour: bool,
    /// The width of the board's rim.
    pub rim: u32,
    pub(super) sprites: Sprites,
    /// For headings, for the title's choices, for other lines, and for what is beside the board.
    pub large: Font,
    pub choice: Font,
    pub text: Font,
    pub small: Font,
    /// The least room for the words to go above and below the board, and beside it.
    stacked: Option<Size>,
    beside: Size,
}

static LARGE: Scale = Scale {
    tile: 36,
    is_colour: true,
    rim: 2,
    sprites: sprite::LARGE,
    large: &TALL,
    choice: &TALL,
    text: &TALL,
    small: &TALL,
    stacked: Some(Size::new(296, 360)),
    beside: Size::new(440, 296),
};
static MEDIUM: Scale = Scale {
    tile: 24,
    is_colour: true,
    rim: 2,
    sprites: sprite::MEDIUM,
    large: &TALL,
    choice: &TALL,
    text: &PLAIN,
    small: &BOLD,
    stacked: Some(Size::new(216, 240)),
    beside: Size::new(300, 200),
};
static SMALL: Scale = Scale {
    tile: 13,
    is_colour: true,
    rim: 0,
    sprites: sprite::SMALL,
    large: &BOLD,
    choice: &NARROW,
    text: &NARROW,
    small: &TINY,
    stacked: Some(Size::new(128, 128)),
    beside: Size::new(160, 120),
};
static ONE_COLOUR: Scale = Scale {
    tile: 8,
    is_colour: false,
    rim: 0,
    sprites: sprite::SHAPES,
    large: &NARROW,
    choice: &TINY,
    text: &TINY,
    small: &TINY,
    stacked: None,
    beside: Size::new(128, 64),
};

/// The scales that a device links, from the largest.
pub(crate) type Scales = &'static [&'static Scale];

pub(crate) const EVERY_SCALE: Scales = &[&LARGE, &MEDIUM, &SMALL, &ONE_COLOUR];

/// Only the scale with this size of gem. It is for a constant, so that no other is linked.
pub(crate) const fn only_scale<D: DrawTarget>(gem: u32) -> Scales {
    assert!((gem > 8) == has_colour::<D>(), "a gem of 8 pixels is for one colour, and no other is");
    match gem {
        36 => const { &[&LARGE] },
        24 => const { &[&MEDIUM] },
        13 => const { &[&SMALL] },
        8 => const { &[&ONE_COLOUR] },
        _ => panic!("a gem is 8, 13, 24 or 36 pixels"),
    }
}

const fn has_colour<D: DrawTarget>() -> bool {
    <D::Color as PixelColor>::Raw::BITS_PER_PIXEL > 1
}

/// Where the words go that are shown with the board.
#[derive(Clone, Copy, Debug)]
pub(super) enum Margins {
    /// Two rows above it, and one below.
    Stacked {
        header: Rectangle,
        footer: Rectangle,
    },
    Beside(Rectangle),
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub scale: &'static Scale,
    pub display: Rectangle,
    /// The middle of the display. Nothing is drawn outside it.
    pub used: Rectangle,
    pub board: Rectangle,
    pub(super) margins: Margins,
    pub is_colour: bool,
}

impl Plan {
    /// The largest scale that fits.
    pub(crate) fn of<D: DrawTarget>(display: &D, scales: Scales) -> Result<Self, TooSmall> {
        Self::new(display.bounding_box(), has_colour::<D>(), scales)
    }

    fn new(display: Rectangle, is_colour: bool, scales: Scales) -> Result<Self, TooSmall> {
        let fits = |least: Size| least.component_min(display.size) == least;
        let mut least = Size::zero();
        for scale in scales.iter().filter(|scale| scale.is_colour == is_colour) {
            if fits(scale.beside) {
                return Ok(Self::beside(scale, display, is_colour));
            } else if scale.stacked.is_some_and(fits) {
                return Ok(Self::stacked(scale, display));
            }
            least = scale.stacked.unwrap_or(scale.beside);
        }
        Err(TooSmall { size: display.size, least })
    }

    /// How high a row should be, where there is room, for a finger to hit it.
    pub(super) const fn finger_height(&self) -> u32 {
        self.scale.tile * 4 / 3
    }

    fn stacked(scale: &'static Scale, display: Rectangle) -> Self {
        let used = centred(display, (Size::new(10, 11) * scale.tile).component_min(display.size));
        let side = SIDE * scale.tile;
        let row = (used.size.height - side - 2 * scale.rim) / 3;
        let row = row.min(scale.small.character_size.height + 3);
        let whole = centred(used, Size::new(used.size.width, 3 * row + side + 2 * scale.rim));
        let band = |top: u32, height: u32| {
            Rectangle::new(whole.top_left + Size::new(0, top), Size::new(whole.size.width, height))
        };
        let board = centred(band(2 * row + scale.rim, side), Size::new_equal(side));
        let margins = Margins::Stacked {
            header: band(0, 2 * row),
            footer: band(whole.size.height - row, row),
        };
        Self { scale, display, used, board, margins, is_colour: true }
    }

    fn beside(scale: &'static Scale, display: Rectangle, is_colour: bool) -> Self {
        let most = (Size::new(14, 10) * scale.tile).component_max(scale.beside);
        let used = centred(display, most.component_min(display.size));
        let side = SIDE * scale.tile;
        let (left, gap) = if is_colour { (1 + 2 * scale.rim, 2 + 3 * scale.rim) } else { (0, 2) };
        let band = centred(used, Size::new(used.size.width, side));
        let board = Rectangle::new(band.top_left + Size::new(left, 0), Size::new_equal(side));
        let taken = Size::new(left + side + gap, 0);
        let margins = Margins::Beside(Rectangle::new(band.top_left + taken, band.size - taken));
        Self { scale, display, used, board, margins, is_colour }
    }
}

#[inline(never)]
pub(super) fn centred(within: Rectangle, size: Size) -> Rectangle {
    Rectangle::new(within.top_left + within.size.saturating_sub(size) / 2, size)
}

/// The pixels that `len` characters take.
pub(super) fn size_of_text(font: Font, len: usize) -> Size {
    Size::new(font.character_size.width * len as u32, font.character_size.height)
}

/// A display that cannot show the game. In colour it must have 128x128 or 160x120, and in
/// one colour 128x64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooSmall {
    size: Size,
    least: Size,
}

impl TooSmall {
    /// Says so on the display itself, as far as that fits.
    pub(crate) fn draw<D: DrawTarget<Color: From<Rgb565>>>(
        &self,
        to: &mut D,
    ) -> Result<(), D::Error> {
        let Size { width, height } = self.least;
        draw_refusal(to, format_args!("Too small\nNeed {width}x{height}"))
    }
}

/// A few short lines at the top left of any display.
pub(crate) fn draw_refusal<D: DrawTarget<Color: From<Rgb565>>>(
    display: &mut D,
    lines: fmt::Arguments<'_>,
) -> Result<(), D::Error> {
    let mut text = heapless::String::<64>::new();
    let _ = fmt::Write::write_fmt(&mut text, lines);
    let area = display.bounding_box();
    let mut display = display.clipped(&area);
    display.clear(NIGHT.into())?;
    let style = MonoTextStyle::new(&FONT_5X8, WHITE.into());
    Text::with_baseline(&text, area.top_left, style, Baseline::Top).draw(&mut display)?;
    Ok(())
}

impl fmt::Display for TooSmall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, least } = self;
        if *least == Size::zero() {
            return f.write_str("the size of gem that was named is for another kind of display");
        }
        write!(f, "the display is {}x{}, ", size.width, size.height)?;
        write!(f, "and the game needs {}x{}", least.width, least.height)
    }
}

impl core::error::Error for TooSmall {}
