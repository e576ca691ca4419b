//! Reads a 240x240 screen as a player would: gems by their pictures, words by shape.

use std::sync::LazyLock;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::{FONT_6X10, FONT_7X13_BOLD, FONT_9X15, FONT_10X20};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use gridfall_core::Pos;
use gridfall_core::diamond::{Board, Game};

use crate::picture::Picture;

pub const SIDE: usize = 240;
/// The board's corner, and a cell's side.
const LEFT: usize = 24;
const TOP: usize = 31;
const TILE: usize = 24;
/// The game on the first page of the reference pictures.
pub const PICTURED_SEED: u32 = 2003;

pub type Screen = Picture<Rgb565>;
/// A tile inside the cursor's frame, with `None` for its ground.
type Gem = Vec<Option<[u8; 3]>>;

/// Each gem's letter and picture, from the reference.
static GEMS: LazyLock<Vec<(char, Gem)>> = LazyLock::new(|| {
    let (picture, game): (_, Game) = (Screen::reference("240x240"), Game::standard(PICTURED_SEED));
    let pair = |pos| (game.board().get(pos).unwrap().letter().into(), picture.gem(pos));
    let mut gems: Vec<_> = Board::<8, 8>::cells().map(pair).collect();
    gems.sort();
    gems.dedup();
    assert_eq!(gems.len(), 7);
    gems
});

impl Default for Screen {
    fn default() -> Self {
        Self { width: SIDE, pixels: vec![Rgb565::BLACK; SIDE * SIDE] }
    }
}

impl Screen {
    fn in_tile(&self, pos: Pos, x: usize, y: usize) -> [u8; 3] {
        self.rgb(LEFT + TILE * pos.col + x, TOP + TILE * pos.row + y)
    }

    fn gem(&self, pos: Pos) -> Gem {
        let pixels = (0..20 * 20).map(|i| self.in_tile(pos, 2 + i % 20, 2 + i / 20));
        let ground = self.in_tile(pos, 2, 2);
        pixels.map(|pixel| (pixel != ground).then_some(pixel)).collect()
    }

    /// The board's letters, a line a row, with `?` where no whole gem is at rest.
    pub fn board(&self) -> String {
        let letter = |gem: Gem| GEMS.iter().find(|pair| pair.1 == gem).map_or('?', |pair| pair.0);
        let row = |row| (0..8).map(move |col| letter(self.gem(Pos::new(row, col)))).chain(['\n']);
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

    /// Whether `words` stand anywhere.
    pub fn says(&self, words: &str) -> bool {
        self.find(words).is_some()
    }

    /// The middle of `words`, where they first stand.
    pub fn find(&self, words: &str) -> Option<Point> {
        [&FONT_10X20, &FONT_9X15, &FONT_7X13_BOLD, &FONT_6X10].into_iter().find_map(|font| {
            let mut stencil = Self::default();
            let style = MonoTextStyle::new(font, Rgb565::WHITE);
            let text = Text::with_baseline(words, Point::zero(), style, Baseline::Top);
            let size = text.bounding_box().size;
            let (width, height) = (size.width as usize, size.height as usize);
            if width > SIDE {
                return None;
            }
            let Ok(_) = text.draw(&mut stencil);
            let spots = |width, height| (0..height).flat_map(move |y| y * SIDE..y * SIDE + width);
            let is_letter = |i: usize| stencil.pixels[i] == Rgb565::WHITE;
            let ink = (0..).find(|&i| is_letter(i)).unwrap();
            let at = spots(SIDE + 1 - width, SIDE + 1 - height).find(|&at| {
                let is_ink = |i| self.pixels[at + i] == self.pixels[at + ink];
                !is_ink(0) && spots(width, height).all(|i| is_ink(i) == is_letter(i))
            })?;
            Some(Point::new((at % SIDE) as i32, (at / SIDE) as i32) + size / 2)
        })
    }

    pub fn middle_of(pos: Pos) -> Point {
        Point::new(
            (LEFT + TILE * pos.col + TILE / 2) as i32,
            (TOP + TILE * pos.row + TILE / 2) as i32,
        )
    }
}
