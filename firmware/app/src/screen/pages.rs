//! Everything with words on it: the mid-end's pages, and the status beside the board.

use core::fmt::{self, Write};

use embedded_graphics::mono_font::ascii::FONT_5X8;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyleBuilder};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::Baseline;
use embedded_graphics::text::renderer::TextRenderer;
use gridfall_core::diamond::Gem;
use gridfall_core::play::{Command, Line, Page, View, Words};

use super::layout::{Layout, TooSmall, centred};
use super::sprite::{NIGHT, rgb};
use super::tiles::Tile;

// A display of one colour lights what is brighter than mid grey: here all but the first two.
const RIM: Rgb565 = rgb(88, 96, 168);
const WHITE: Rgb565 = rgb(255, 255, 255);
const PALE: Rgb565 = rgb(200, 208, 232);
const GOLD: Rgb565 = rgb(255, 208, 64);
const GOOD: Rgb565 = rgb(80, 240, 120);
const BAD: Rgb565 = rgb(255, 96, 96);

/// A font, its colour and its ground.
type Pen = (&'static MonoFont<'static>, Rgb565, Rgb565);

/// What does not fit is left out.
fn words(text: fmt::Arguments<'_>) -> heapless::String<32, u8> {
    let mut words = heapless::String::new();
    let _ = words.write_fmt(text);
    words
}

const NAMED: [Command; 5] =
    [Command::Select, Command::Cancel, Command::Hint, Command::Undo, Command::Title];

pub struct KeyNames([Option<&'static str>; NAMED.len()]);

impl KeyNames {
    pub fn new(name: impl Fn(Command) -> Option<&'static str>) -> Self {
        Self(NAMED.map(name))
    }

    fn of(&self, command: Command) -> Option<&'static str> {
        let name = self.0[NAMED.iter().position(|&other| other == command)?];
        name.or((command == Command::Select).then_some("OK"))
    }
}

/// It paints its own ground, so it replaces what was there without a flicker.
fn write<D: DrawTarget<Color: From<Rgb565>>>(
    display: &mut D,
    (font, colour, ground): Pen,
    at: Point,
    text: fmt::Arguments<'_>,
) -> Result<Point, D::Error> {
    let style = MonoTextStyleBuilder::new().font(font).text_color(colour.into());
    style.background_color(ground.into()).build().draw_string(
        &words(text),
        at,
        Baseline::Top,
        display,
    )
}

pub struct Painter<'a, D> {
    pub display: &'a mut D,
    pub layout: &'a Layout,
    pub names: &'a KeyNames,
}

impl<D: DrawTarget<Color: From<Rgb565>>> Painter<'_, D> {
    /// Where a page's lines go: over the board, or over everything.
    fn area(&self, page: Page) -> Rectangle {
        let (font, board) = (self.layout.scale.large.character_size, self.layout.board);
        if matches!(page, Page::GameOver | Page::GiveUp) && self.layout.is_colour {
            centred(board, Size::new(17 * font.width, 7 * font.height).component_min(board.size))
        } else {
            self.layout.display
        }
    }

    /// What lies under a page's lines or round its board.
    pub fn backdrop(&mut self, page: Page, is_over_board: bool) -> Result<(), D::Error> {
        let area = self.area(page);
        if area == self.layout.display || !is_over_board {
            self.display.clear(NIGHT.into())?;
        }
        match page {
            Page::Title | Page::Seed => Ok(()),
            Page::GameOver | Page::GiveUp => {
                self.rim(area)?;
                self.display.fill_solid(&area, NIGHT.into())
            }
            _ => self.rim(self.layout.board),
        }
    }

    fn rim(&mut self, area: Rectangle) -> Result<(), D::Error> {
        let (outer, line) = (area.offset(self.layout.scale.line), self.layout.scale.line as u32);
        let far = outer.top_left + outer.size;
        for size in [Size::new(outer.size.width, line), Size::new(line, outer.size.height)] {
            for corner in [outer.top_left, far - size] {
                self.display.fill_solid(&Rectangle::new(corner, size), RIM.into())?;
            }
        }
        Ok(())
    }

    fn height(&self, page: Page, line: &Line) -> i32 {
        let (scale, is_cramped) =
            (self.layout.scale, !self.layout.is_colour && page == Page::Title);
        let has_key = |&(command, _): &(Command, &str)| self.names.of(command).is_some();
        match line {
            Line::Gap => 0,
            Line::Heading(_) | Line::Gems | Line::Small(_) if is_cramped => 0,
            Line::Keys(keys) if !keys.iter().any(has_key) => 0,
            Line::Gems => scale.tile + 2,
            Line::Heading(_) | Line::Large(_) | Line::Prompt(_) => {
                scale.large.character_size.height as i32
            }
            _ => scale.small.character_size.height as i32,
        }
    }

    /// Draws those of a page's lines that are not as `shown`, one under another.
    #[inline(never)]
    pub fn lines(&mut self, page: Page, lines: &[Line], shown: &[Line]) -> Result<(), D::Error> {
        let area = self.area(page);
        let spare =
            area.size.height as i32 - lines.iter().map(|line| self.height(page, line)).sum::<i32>();
        let gap = spare / (1 + lines.iter().filter(|&line| *line == Line::Gap).count() as i32);
        let mut y = area.top_left.y + gap / 2;
        for (i, line) in lines.iter().enumerate() {
            let height = self.height(page, line);
            if height > 0 && shown.get(i) != Some(line) {
                self.line(line, Point::new(area.center().x + 1, y), area.size.width)?;
            }
            y += if *line == Line::Gap { gap } else { height };
        }
        Ok(())
    }

    /// Text is padded, so that it covers what the line said before.
    fn line(&mut self, line: &Line, top: Point, width: u32) -> Result<(), D::Error> {
        let (scale, names) = (self.layout.scale, self.names);
        let start = |font: &MonoFont<'_>, len: usize| {
            top - Size::new(font.character_size.width * len as u32 / 2, 0)
        };
        let (pen, most, text): (Pen, usize, &str) = match line {
            Line::Heading(text) => ((scale.large, GOLD, NIGHT), 0, text),
            Line::Large(text) => ((scale.large, WHITE, NIGHT), 0, text),
            Line::Small(text) => ((scale.small, PALE, NIGHT), 21, text),
            Line::Choice(_, text, true) => ((scale.small, NIGHT, GOLD), 21, text),
            Line::Choice(_, text, false) => ((scale.small, WHITE, NIGHT), 21, text),
            Line::Prompt(verb) => {
                let key = names.of(Command::Select).unwrap_or_default();
                ((scale.large, WHITE, NIGHT), 19, &words(format_args!("Press {key} to {verb}")))
            }
            Line::Keys(keys) => {
                let keys =
                    keys.iter().filter_map(|&(command, does)| Some((names.of(command)?, does)));
                let len = keys.clone().map(|(key, does)| key.len() + does.len() + 2).sum::<usize>();
                let (mut at, mut gap) = (start(scale.small, len - 1), "");
                for (key, does) in keys {
                    at = write(
                        self.display,
                        (scale.small, GOLD, NIGHT),
                        at,
                        format_args!("{gap}{key}"),
                    )?;
                    at = write(
                        self.display,
                        (scale.small, PALE, NIGHT),
                        at,
                        format_args!(" {does}"),
                    )?;
                    gap = " ";
                }
                return Ok(());
            }
            _ => {
                return Gem::ALL.into_iter().zip(-3..).try_for_each(|(gem, i)| {
                    let at = top + Point::new(i * (scale.tile + 2) - scale.tile / 2, 0);
                    Tile::lone(gem, scale).draw(self.display, self.layout, at)
                });
            }
        };
        let room = (width / pen.0.character_size.width) as usize;
        let text = if text.len() > room { text.trim_start_matches("Press ") } else { text };
        let len = most.min(room).max(text.len());
        write(self.display, pen, start(pen.0, len), format_args!("{text:^len$}")).map(drop)
    }

    #[inline(never)]
    pub fn status(&mut self, Status { left, right, colour }: &Status) -> Result<(), D::Error> {
        let (font, area) = (self.layout.scale.status, self.layout.status);
        let (cell, white) = (font.character_size, (font, WHITE, NIGHT));
        let columns = (area.size.width / cell.width) as usize;
        if self.layout.is_colour {
            // With no room for both, the news comes first.
            let left = if left.len() + right.len() < columns { left.as_str() } else { "" };
            let at = write(self.display, white, area.top_left, format_args!("{left}"))?;
            let room = columns - left.len();
            return write(self.display, (font, *colour, NIGHT), at, format_args!("{right:>room$}"))
                .map(drop);
        }
        let (first, second) =
            right.split_once(' ').filter(|_| right.len() > 7).unwrap_or((right, ""));
        [(0, left.as_str()), (2, first), (3, second)].into_iter().try_for_each(|(row, text)| {
            let at = area.top_left + Size::new(0, 4 + row * cell.height);
            write(self.display, white, at, format_args!("{text:columns$}")).map(drop)
        })
    }
}

/// The score, and a message or else how the level stands.
#[derive(Default, PartialEq)]
pub struct Status {
    left: Words,
    right: Words,
    colour: Rgb565,
}

impl Status {
    pub fn of_grid(rows: usize, cols: usize) -> Self {
        let mut status = Self { colour: PALE, ..Self::default() };
        let _ = write!(status.left, "{rows}x{cols}").and(status.right.write_str("Any key"));
        status
    }

    pub fn of(view: &View<'_>) -> Self {
        let [left, right] = view.status();
        let mut status = Self { left, right, colour: PALE };
        if let Some(message) = view.message {
            status.right.clear();
            let _ = write!(status.right, "{message}");
            status.colour = if message.is_good() { GOOD } else { BAD };
        }
        status
    }
}

impl TooSmall {
    /// Says so on the display itself, as far as that fits.
    pub fn draw<D: DrawTarget<Color: From<Rgb565>>>(&self, to: &mut D) -> Result<(), D::Error> {
        let (area, pen) = (to.bounding_box(), (&FONT_5X8, WHITE, NIGHT));
        let (mut display, Size { width, height }) = (to.clipped(&area), self.least);
        display.clear(NIGHT.into())?;
        write(&mut display, pen, area.top_left, format_args!("Too small"))?;
        write(
            &mut display,
            pen,
            area.top_left + Point::new(0, 8),
            format_args!("Need {width}x{height}"),
        )
        .map(drop)
    }
}
