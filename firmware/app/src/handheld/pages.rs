//! Everything with words on it: the title, the status line and the game-over panel.

use core::fmt::{self, Write};

use embedded_graphics::mono_font::ascii::{FONT_7X13, FONT_10X20};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyleBuilder};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::Baseline;
use embedded_graphics::text::renderer::TextRenderer;
use gridfall_core::diamond::{Game, Gem, Session};

use super::sprite::rgb;
use super::tiles::{BOARD, TILE, Tile};

const WIDTH: i32 = 240;
const NIGHT: Rgb565 = rgb(8, 8, 24);
const RIM: Rgb565 = rgb(88, 96, 168);

/// A font and a colour.
type Pen = (&'static MonoFont<'static>, Rgb565);
const LARGE: Pen = (&FONT_10X20, rgb(255, 255, 255));
const GOLD: Pen = (&FONT_10X20, rgb(255, 208, 64));
const GOOD: Pen = (&FONT_10X20, rgb(80, 240, 120));
const BAD: Pen = (&FONT_10X20, rgb(255, 96, 96));
const SMALL: Pen = (&FONT_7X13, rgb(200, 208, 232));
const SMALL_GOLD: Pen = (&FONT_7X13, GOLD.1);

const CONTROLS: [(&str, &str); 6] = [
    ("Stick", "move the cursor"),
    ("A", "pick a gem up, then"),
    ("", "push the stick to swap"),
    ("B", "put it down"),
    ("X", "hint"),
    ("Y", "undo"),
];

/// Text with its top left at `x`, or centred. It paints its own ground, so it
/// replaces what was there without a flicker.
fn write<D: DrawTarget<Color = Rgb565>>(
    display: &mut D,
    (font, colour): Pen,
    (x, y): (Option<i32>, i32),
    words: fmt::Arguments<'_>,
) -> Result<(), D::Error> {
    let mut text = heapless::String::<32>::new();
    // No line here is as long as that.
    let _ = text.write_fmt(words);
    let x = x.unwrap_or((WIDTH - text.len() as i32 * font.character_size.width as i32) / 2);
    let style = MonoTextStyleBuilder::new().font(font).text_color(colour).background_color(NIGHT);
    style.build().draw_string(&text, Point::new(x, y), Baseline::Top, display).map(drop)
}

fn panel<D: DrawTarget<Color = Rgb565>>(display: &mut D, area: Rectangle) -> Result<(), D::Error> {
    let outer = area.offset(2);
    let (across, down) = (Size::new(outer.size.width, 2), Size::new(2, outer.size.height));
    let far = outer.top_left + outer.size;
    for (corner, size) in [(outer.top_left, across), (far - across, across)] {
        display.fill_solid(&Rectangle::new(corner, size), RIM)?;
    }
    for corner in [outer.top_left, far - down] {
        display.fill_solid(&Rectangle::new(corner, down), RIM)?;
    }
    display.fill_solid(&area, NIGHT)
}

pub fn title<D: DrawTarget<Color = Rgb565>>(display: &mut D) -> Result<(), D::Error> {
    display.clear(NIGHT)?;
    write(display, GOLD, (None, 14), format_args!("D I A M O N D"))?;
    for (gem, i) in Gem::ALL.into_iter().zip(0..) {
        Tile::lone(gem, NIGHT).draw(display, Point::new(23 + i * (TILE + 2), 42))?;
    }
    write(display, SMALL, (None, 76), format_args!("Line up three or more"))?;
    for ((key, effect), i) in CONTROLS.into_iter().zip(0..) {
        write(display, SMALL_GOLD, (Some(18), 102 + i * 16), format_args!("{key}"))?;
        write(display, SMALL, (Some(68), 102 + i * 16), format_args!("{effect}"))?;
    }
    write(display, LARGE, (None, 208), format_args!("Press A to play"))
}

/// What lies round the board.
pub fn backdrop<D: DrawTarget<Color = Rgb565>>(display: &mut D) -> Result<(), D::Error> {
    display.clear(NIGHT)?;
    panel(display, BOARD)
}

pub fn game_over<D: DrawTarget<Color = Rgb565>>(to: &mut D, game: &Game) -> Result<(), D::Error> {
    panel(to, Rectangle::new(Point::new(32, 72), Size::new(176, 120)))?;
    write(to, GOLD, (None, 80), format_args!("No moves left"))?;
    write(to, LARGE, (None, 110), format_args!("Score {}", game.score()))?;
    write(to, SMALL, (None, 136), format_args!("Seed {}", game.seed().unwrap_or_default()))?;
    write(to, SMALL_GOLD, (None, 168), format_args!("A play again   Y undo"))
}

/// The score and the verdict, as last drawn above the board.
#[derive(Default)]
pub struct Status {
    score: Option<u32>,
    answer: &'static str,
}

impl Status {
    pub fn update<D: DrawTarget<Color = Rgb565>>(
        &mut self,
        display: &mut D,
        session: &Session,
    ) -> Result<(), D::Error> {
        let score = session.game().score();
        if self.score != Some(score) {
            // Wide enough to cover the digits that an undo takes away.
            let width = self.score.map_or(0, |old| old.max(1).ilog10() as usize + 1);
            write(display, LARGE, (Some(14), 3), format_args!("{score:<width$}"))?;
            self.score = Some(score);
        }
        let (answer, pen) = session.verdict().map_or(("", BAD), |verdict| {
            (verdict.answer(), if verdict.is_legal() { GOOD } else { BAD })
        });
        if self.answer != answer {
            let width = self.answer.len().max(answer.len());
            let x = 228 - 10 * width as i32;
            write(display, pen, (Some(x), 3), format_args!("{answer:>width$}"))?;
            self.answer = answer;
        }
        Ok(())
    }
}
