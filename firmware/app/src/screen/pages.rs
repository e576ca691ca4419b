//! Everything with words on it: the title, the status and the game-over panel.

use core::fmt::{self, Write};

use embedded_graphics::mono_font::ascii::FONT_5X8;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyleBuilder};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::Baseline;
use embedded_graphics::text::renderer::TextRenderer;
use gridfall_core::diamond::Gem;
use gridfall_core::play::{Command, View};

use super::layout::{Layout, TooSmall, centred};
use super::sprite::rgb;
use super::tiles::Tile;

// A display of one colour lights what is brighter than mid grey: here all but the first two.
pub const NIGHT: Rgb565 = rgb(8, 8, 24);
const RIM: Rgb565 = rgb(88, 96, 168);
const WHITE: Rgb565 = rgb(255, 255, 255);
const PALE: Rgb565 = rgb(200, 208, 232);
const GOLD: Rgb565 = rgb(255, 208, 64);
const GOOD: Rgb565 = rgb(80, 240, 120);
const BAD: Rgb565 = rgb(255, 96, 96);

type Font = &'static MonoFont<'static>;
type Words = heapless::String<32, u8>;

/// No line here is as long as a `Words`.
fn words(text: fmt::Arguments<'_>) -> Words {
    let mut words = Words::new();
    let _ = words.write_fmt(text);
    words
}

pub struct KeyNames {
    select: &'static str,
    cancel: Option<&'static str>,
    hint: Option<&'static str>,
    undo: Option<&'static str>,
}

impl KeyNames {
    pub fn new(name: impl Fn(Command) -> Option<&'static str>) -> Self {
        let [cancel, hint, undo] = [Command::Cancel, Command::Hint, Command::Undo].map(&name);
        Self { select: name(Command::Select).unwrap_or("OK"), cancel, hint, undo }
    }
}

/// A line of a page.
enum Line {
    Large(Rgb565, Words),
    Small(Rgb565, Words),
    /// A key, and what it does.
    Key(&'static str, &'static str),
    Gems,
    /// Takes a share of the height that is left.
    Gap,
}

/// It paints its own ground, so it replaces what was there without a flicker.
fn write<D: DrawTarget<Color: From<Rgb565>>>(
    display: &mut D,
    (font, colour): (Font, Rgb565),
    at: Point,
    text: &str,
) -> Result<(), D::Error> {
    let style = MonoTextStyleBuilder::new().font(font).text_color(colour.into());
    let style = style.background_color(NIGHT.into()).build();
    style.draw_string(text, at, Baseline::Top, display).map(drop)
}

pub struct Painter<'a, D> {
    pub display: &'a mut D,
    pub layout: &'a Layout,
}

impl<D: DrawTarget<Color: From<Rgb565>>> Painter<'_, D> {
    #[inline(never)]
    pub fn title(&mut self, names: &KeyNames) -> Result<(), D::Error> {
        let key = |name: Option<_>, effect| name.map(|name| Line::Key(name, effect));
        let in_colour = |line| self.layout.is_colour.then_some(line);
        let lines = [
            Some(Line::Gap),
            Some(Line::Large(GOLD, words(format_args!("D I A M O N D")))),
            Some(Line::Gap),
            in_colour(Line::Gems),
            in_colour(Line::Small(PALE, words(format_args!("Line up three or more")))),
            Some(Line::Gap),
            Some(Line::Key("Stick", "move, or swap")),
            Some(Line::Key(names.select, "pick a gem up")),
            key(names.cancel, "put it down"),
            key(names.hint, "hint"),
            key(names.undo, "undo"),
            Some(Line::Gap),
            Some(Line::Large(WHITE, words(format_args!("Press {} to play", names.select)))),
            Some(Line::Gap),
        ];
        self.display.clear(NIGHT.into())?;
        self.column(self.layout.display, &lines)
    }

    /// What lies round the board.
    pub fn backdrop(&mut self) -> Result<(), D::Error> {
        self.display.clear(NIGHT.into())?;
        self.rim(self.layout.board)
    }

    #[inline(never)]
    pub fn game_over(&mut self, view: &View<'_>, names: &KeyNames) -> Result<(), D::Error> {
        let lines = [
            Some(Line::Gap),
            Some(Line::Large(GOLD, words(format_args!("No moves left")))),
            Some(Line::Gap),
            Some(Line::Large(WHITE, words(format_args!("Score {}", view.score)))),
            view.seed.map(|seed| Line::Small(PALE, words(format_args!("Seed {seed}")))),
            Some(Line::Gap),
            Some(Line::Small(GOLD, words(format_args!("{} play again", names.select)))),
            names.undo.map(|name| Line::Small(GOLD, words(format_args!("{name} undo")))),
            Some(Line::Gap),
        ];
        let mut area = self.layout.display;
        if self.layout.is_colour {
            let font = self.layout.scale.large.character_size;
            area = centred(self.layout.board, Size::new(16 * font.width, 6 * font.height));
        }
        self.rim(area)?;
        self.display.fill_solid(&area, NIGHT.into())?;
        self.column(area, &lines)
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

    /// Draws lines one under another, each in the middle of `area`.
    fn column(&mut self, area: Rectangle, lines: &[Option<Line>]) -> Result<(), D::Error> {
        let scale = self.layout.scale;
        let height = |line: &Line| match line {
            Line::Large(..) => scale.large.character_size.height as i32,
            Line::Small(..) | Line::Key(..) => scale.small.character_size.height as i32,
            Line::Gems => scale.tile + 2,
            Line::Gap => 0,
        };
        let lines = lines.iter().flatten();
        let gaps = lines.clone().filter(|line| matches!(line, Line::Gap)).count() as i32;
        let gap = (area.size.height as i32 - lines.clone().map(height).sum::<i32>()) / gaps;
        let mut y = area.top_left.y;
        for line in lines {
            let start =
                |width: i32| Point::new(area.top_left.x + (area.size.width as i32 - width) / 2, y);
            let width = |font: Font, len: usize| font.character_size.width as i32 * len as i32;
            match line {
                Line::Large(colour, text) | Line::Small(colour, text) => {
                    let font = if let Line::Large(..) = line { scale.large } else { scale.small };
                    write(self.display, (font, *colour), start(width(font, text.len())), text)?;
                }
                Line::Key(name, effect) => {
                    let at = start(width(scale.small, 19));
                    write(self.display, (scale.small, GOLD), at, name)?;
                    let at = at + Point::new(width(scale.small, 6), 0);
                    write(self.display, (scale.small, PALE), at, effect)?;
                }
                Line::Gems => {
                    for (gem, i) in Gem::ALL.into_iter().zip(0..) {
                        let at = start(7 * (scale.tile + 2)) + Point::new(i * (scale.tile + 2), 0);
                        Tile::lone(gem, scale).draw(self.display, self.layout, at)?;
                    }
                }
                Line::Gap => y += gap,
            }
            y += height(line);
        }
        Ok(())
    }
}

/// The score and the verdict, as last drawn.
#[derive(Default)]
pub struct Status(Option<(u32, &'static str)>);

impl Status {
    pub fn update<D: DrawTarget<Color: From<Rgb565>>>(
        &mut self,
        Painter { display, layout }: &mut Painter<'_, D>,
        view: &View<'_>,
    ) -> Result<(), D::Error> {
        let (answer, colour) = view.verdict.map_or(("", BAD), |verdict| {
            (verdict.answer(), if verdict.is_legal() { GOOD } else { BAD })
        });
        if self.0.replace((view.score, answer)) == Some((view.score, answer)) {
            return Ok(());
        }
        let (font, area) = (layout.scale.status, layout.status);
        let cell = font.character_size;
        let columns = (area.size.width / cell.width) as usize;
        let mut put = |colour, column: usize, row: u32, text: fmt::Arguments<'_>| {
            let at = area.top_left + Size::new(column as u32 * cell.width, row * cell.height);
            write(*display, (font, colour), at, &words(text))
        };
        let score = words(format_args!("{}", view.score));
        if layout.is_colour {
            let room = columns - score.len();
            let answer = if answer.len() < room { answer } else { "Illegal" };
            put(WHITE, 0, 0, format_args!("{score}"))?;
            put(colour, score.len(), 0, format_args!("{answer:>room$}"))
        } else {
            let (first, second) = answer.split_once(' ').unwrap_or((answer, ""));
            let rows = [(0, "Score"), (1, &score), (3, first), (4, second)];
            rows.iter()
                .try_for_each(|(row, text)| put(WHITE, 0, *row, format_args!("{text:columns$}")))
        }
    }
}

impl TooSmall {
    /// Says so on the display itself, as far as that fits.
    pub fn draw<D: DrawTarget<Color: From<Rgb565>>>(&self, to: &mut D) -> Result<(), D::Error> {
        let area = to.bounding_box();
        let mut display = to.clipped(&area);
        display.clear(NIGHT.into())?;
        let least = words(format_args!("Need {}x{}", self.least.width, self.least.height));
        for (text, y) in [("Too small", 0), (&least, 8)] {
            write(&mut display, (&FONT_5X8, WHITE), area.top_left + Point::new(0, y), text)?;
        }
        Ok(())
    }
}
