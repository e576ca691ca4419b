//! Reads the handheld's screen as a player would: gems by colour, words by shape.

use std::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::{FONT_7X13, FONT_10X20};
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use gridfall_core::Pos;
use gridfall_core::diamond::Board;

pub const SIDE: usize = 240;

#[derive(Clone, PartialEq)]
pub struct Screen(pub Vec<u16>);

impl Default for Screen {
    fn default() -> Self {
        Self(vec![0; SIDE * SIDE])
    }
}

impl Screen {
    pub fn rgb(&self, i: usize) -> [u8; 3] {
        let colour = Rgb888::from(Rgb565::from(RawU16::new(self.0[i])));
        [colour.r(), colour.g(), colour.b()]
    }

    fn in_tile(&self, pos: Pos, x: usize, y: usize) -> [u8; 3] {
        self.rgb((28 + 26 * pos.row + y) * SIDE + 16 + 26 * pos.col + x)
    }

    /// The board's letters, a line a row, with `?` where no gem is at rest.
    pub fn board(&self) -> String {
        let letter = |pos| match self.in_tile(pos, 13, 13) {
            [200..=255, 200..=255, 200..=255] => 'W',
            [200..=255, 200..=255, ..100] => 'Y',
            [200..=255, 100..170, ..100] => 'O',
            [200..=255, ..100, ..100] => 'R',
            [..100, 180..=255, ..100] => 'G',
            [..100, 100..170, 200..=255] => 'B',
            [160..=255, ..100, 200..=255] => 'P',
            _ => '?',
        };
        let row = |row| (0..8).map(move |col| letter(Pos::new(row, col))).chain(['\n']);
        (0..8).flat_map(row).collect()
    }

    /// The cells whose corner is white (the cursor), gold (held) and teal (hinted).
    pub fn marks(&self) -> [Vec<Pos>; 3] {
        let with = |inset, is: fn([u8; 3]) -> bool| -> Vec<_> {
            Board::<8, 8>::cells().filter(|&pos| is(self.in_tile(pos, inset, inset))).collect()
        };
        [
            with(0, |colour| colour == [255; 3]),
            with(0, |colour| matches!(colour, [255, 180..220, 0])),
            with(2, |colour| matches!(colour, [0, 100..=255, 100..=255])),
        ]
    }

    /// Whether `words` stand anywhere, with a blank on either side.
    pub fn says(&self, words: &str) -> bool {
        [&FONT_10X20, &FONT_7X13].into_iter().any(|font| {
            let (mut stencil, padded) = (Self::default(), format!(" {words} "));
            let style = MonoTextStyle::new(font, Rgb565::WHITE);
            let text = Text::with_baseline(&padded, Point::zero(), style, Baseline::Top);
            let Ok(_) = text.draw(&mut stencil);
            let size = text.bounding_box().size;
            let spots = |width, height| (0..height).flat_map(move |y| y * SIDE..y * SIDE + width);
            let (width, height) = (size.width as usize, size.height as usize);
            let ink = stencil.0.iter().position(|&pixel| pixel != 0).unwrap();
            spots((SIDE + 1).saturating_sub(width), SIDE + 1 - height).any(|at| {
                let is_ink = |i| self.0[at + i] == self.0[at + ink];
                !is_ink(0) && spots(width, height).all(|i| is_ink(i) == (stencil.0[i] != 0))
            })
        })
    }
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new_equal(SIDE as u32)
    }
}

impl DrawTarget for Screen {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        all: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in all {
            if self.bounding_box().contains(at) {
                self.0[at.y as usize * SIDE + at.x as usize] = colour.into_storage();
            }
        }
        Ok(())
    }
}
