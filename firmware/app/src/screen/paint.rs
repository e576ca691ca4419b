//! A scene's shapes as pixels, within one block of the display.

use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::play::{Art, Figure, Midend, Modes};

use super::arrow::{Arrow, is_in_arrow_tile};
use super::domino::Domino;
use super::palette::{BAD, DARK, LIGHT, NIGHT, RIM, WHITE};
use super::plan::{Font, Plan};
use super::scene::{Item, Scene, Shape};
use super::special::{self, Axis, Special};

/// Paints the shapes that only some modes have. They are reached through these alone, so a device
/// that lists no such mode links none of their code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Painters {
    special: Option<Painter>,
    domino: Option<Painter>,
}

type Painter = fn(&mut Block<'_>, Rectangle, Shape, &Plan);

impl Painters {
    pub(crate) const fn of<M: Modes>() -> Self {
        Self {
            special: if Midend::<M>::needs(Art::SpecialGems) { Some(paint_special) } else { None },
            domino: if Midend::<M>::needs(Art::Dominoes) { Some(paint_domino) } else { None },
        }
    }
}

fn paint_special(block: &mut Block<'_>, area: Rectangle, shape: Shape, plan: &Plan) {
    let side = area.size.width as i32;
    match shape {
        Shape::Gem { figure, cut: [left, top], size } => {
            let special = Special::new(figure, size.into(), &plan.scale.sprites);
            block.each(area, |x, y, _| special.pixel(x + i32::from(left), y + i32::from(top)));
        }
        Shape::Flare(flare) => {
            let axis = Axis::new(side);
            block.each(area, |x, y, _| special::flare(flare, axis, x, y));
        }
        _ => block.each(area, |x, y, old| special::frost(side, x, y, old)),
    }
}

fn paint_domino(block: &mut Block<'_>, area: Rectangle, shape: Shape, plan: &Plan) {
    let side = area.size.width as i32;
    if let Shape::Domino { figure, down } = shape {
        let domino = Domino::new(figure, down.into(), side, plan.is_colour);
        block.each(area, |x, y, _| domino.pixel(x, y));
    } else if let Shape::ArrowTile(way) = shape {
        block.each(area, |x, y, _| {
            Some(if is_in_arrow_tile(way, side, x, y) { NIGHT } else { WHITE })
        });
    }
}

/// Part of the display, in RAM.
pub(super) struct Block<'a> {
    pub area: Rectangle,
    pub pixels: &'a mut [Rgb565],
}

impl Block<'_> {
    pub(super) fn paint(&mut self, scene: &Scene, plan: &Plan, painters: Painters) {
        self.pixels.fill(NIGHT);
        for item in &scene.items {
            if overlap(item.area(), self.area) {
                self.paint_item(item, scene, plan, painters);
            }
        }
    }

    fn paint_item(&mut self, item: &Item, scene: &Scene, plan: &Plan, painters: Painters) {
        let (area, shape) = (item.area(), item.shape);
        let ink = |colour| if plan.is_colour { colour } else { WHITE };
        let (width, height) = (area.size.width as i32, area.size.height as i32);
        let from_edge = |x: i32, y: i32| x.min(y).min(width - 1 - x).min(height - 1 - y);
        match shape {
            Shape::Fill(colour) => self.fill(area, colour),
            Shape::Chequer(size) => self.chequer(area, size.into()),
            Shape::Frame(colour, thickness) => {
                let thickness = u32::from(thickness);
                let far = area.top_left + area.size;
                for size in
                    [Size::new(area.size.width, thickness), Size::new(thickness, area.size.height)]
                {
                    self.fill(Rectangle::new(area.top_left, size), colour);
                    self.fill(Rectangle::new(far - size, size), colour);
                }
            }
            Shape::Dots => self.each(area, |x, y, _| {
                let is_dot = from_edge(x, y) == 0 && (x + y) % 2 == 0;
                is_dot.then_some(WHITE)
            }),
            Shape::Reverse => {
                self.each(area, |_, _, old| Some(if old == WHITE { NIGHT } else { WHITE }))
            }
            Shape::Hole => self
                .each(area, |x, y, _| Some(if from_edge(x, y) == 0 { RIM } else { Rgb565::BLACK })),
            Shape::Gem { figure: Figure::Gem(gem), cut: [left, top], size } => {
                let sprite = plan.scale.sprites.scaled(gem, size.into());
                let (left, top) = (i32::from(left), i32::from(top));
                self.each(area, |x, y, _| sprite.pixel(x + left, y + top).map(ink));
            }
            Shape::Gem { figure: Figure::Own(picture), cut: [left, top], size } => {
                let (left, top, size) = (i32::from(left), i32::from(top), size.into());
                self.each(area, |x, y, _| {
                    special::own(picture, size, x + left, y + top, plan.is_colour)
                });
            }
            Shape::Gem { .. } | Shape::Frost | Shape::Flare(_) => {
                self.paint_with(painters.special, area, shape, plan);
            }
            Shape::Domino { .. } | Shape::ArrowTile(_) => {
                self.paint_with(painters.domino, area, shape, plan);
            }
            Shape::Arrow(way) => {
                let arrow = Arrow::new(way, width);
                self.each(area, |x, y, _| arrow.pixel(x, y));
            }
            Shape::Text { font, ink, start, len } => {
                self.write(area.top_left, font.0, ink, scene.characters(start, len));
            }
            Shape::Tag(_) => {}
        }
    }

    fn paint_with(&mut self, painter: Option<Painter>, area: Rectangle, shape: Shape, plan: &Plan) {
        match painter {
            Some(paint) => paint(self, area, shape, plan),
            // A mode has used a picture that its `art` does not name, which must not go unseen.
            None => self.fill(area, BAD),
        }
    }

    fn chequer(&mut self, area: Rectangle, size: i32) {
        let shown = area.intersection(&self.area);
        let first = (shown.top_left - area.top_left) / size;
        let last = (shown.top_left + shown.size - area.top_left - Point::new(1, 1)) / size;
        for row in first.y..=last.y {
            for col in first.x..=last.x {
                let corner = area.top_left + Point::new(col, row) * size;
                let shade = if (row + col) % 2 == 0 { DARK } else { LIGHT };
                self.fill(Rectangle::new(corner, Size::new_equal(size as u32)), shade);
            }
        }
    }

    fn write(&mut self, corner: Point, font: Font, ink: Rgb565, text: &[u8]) {
        let size = font.character_size;
        let glyphs_a_row = font.image.size().width / size.width;
        let mut area = Rectangle::new(corner, size);
        for &character in text {
            if character != b' ' && overlap(area, self.area) {
                let index = u32::from(character.saturating_sub(b' '));
                let glyph =
                    Size::new(index % glyphs_a_row, index / glyphs_a_row).component_mul(size);
                self.each(area, |x, y, _| {
                    let is_inked =
                        font.image.pixel(Point::new(x, y) + glyph) == Some(BinaryColor::On);
                    is_inked.then_some(ink)
                });
            }
            area.top_left.x += size.width as i32;
        }
    }

    fn fill(&mut self, area: Rectangle, colour: Rgb565) {
        self.each_row(area, &|_, _, row| row.fill(colour));
    }

    /// Offers each pixel of `area` that is in this block to `colour`, which gets its place
    /// in `area` and its present colour.
    fn each(&mut self, area: Rectangle, colour: impl Fn(i32, i32, Rgb565) -> Option<Rgb565>) {
        self.each_row(area, &|left, y, row| {
            for (pixel, x) in row.iter_mut().zip(left..) {
                if let Some(new) = colour(x, y, *pixel) {
                    *pixel = new;
                }
            }
        });
    }

    // Not inlined, so that every shape shares one copy.
    #[inline(never)]
    fn each_row(&mut self, area: Rectangle, paint: &dyn Fn(i32, i32, &mut [Rgb565])) {
        if !overlap(area, self.area) {
            return;
        }
        let shown = area.intersection(&self.area);
        let (in_block, in_area) =
            (shown.top_left - self.area.top_left, shown.top_left - area.top_left);
        let rows = self.pixels.chunks_mut(self.area.size.width as usize).skip(in_block.y as usize);
        for (row, y) in rows.take(shown.size.height as usize).zip(in_area.y..) {
            paint(in_area.x, y, &mut row[in_block.x as usize..][..shown.size.width as usize]);
        }
    }
}

/// As a non-empty `intersection`, which is too slow to ask of every shape for every block.
#[inline(never)]
pub(super) fn overlap(a: Rectangle, b: Rectangle) -> bool {
    let ends_before = |a: Rectangle, b: Rectangle| {
        a.top_left.x + a.size.width as i32 <= b.top_left.x
            || a.top_left.y + a.size.height as i32 <= b.top_left.y
    };
    !ends_before(a, b) && !ends_before(b, a)
}
