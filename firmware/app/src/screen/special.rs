//! The pictures of special gems, of their flares and of frost, and a mode's own pictures.

use embedded_graphics::pixelcolor::{Rgb565, RgbColor};
use gridfall_core::diamond::Gem;
use gridfall_core::play::{Figure, Flare, Glow, Picture, Piece, Spread};

use super::palette::{AMBER, DARK, LIGHT, PALE, WHITE, rgb};
use super::sprite::{Sprite, Sprites, shade, shade_of};

const ICE: Rgb565 = rgb(88, 128, 168);
const RIME: Rgb565 = rgb(176, 224, 248);
const FIRE: Rgb565 = rgb(255, 120, 24);
const RAY: Rgb565 = rgb(64, 224, 255);
const SPARK: Rgb565 = rgb(255, 128, 240);

/// A pixel of a mode's own picture, at this side.
pub(super) fn own(picture: &Picture, side: i32, x: i32, y: i32, is_colour: bool) -> Option<Rgb565> {
    let source = |at: i32| (2 * at + 1) as usize * picture.rows.len() / (2 * side as usize);
    let percent = match picture.rows.get(source(y))?.as_bytes().get(source(x))? {
        b'o' => 150,
        b'#' => 100,
        b'+' if is_colour => 55,
        _ => return None,
    };
    let [red, green, blue] = picture.colour.map(|channel| shade(channel.into(), percent));
    Some(if is_colour { rgb(red, green, blue) } else { WHITE })
}

/// A pixel of frost, in a cell of this side where the ground is `old`.
pub(super) fn frost(side: i32, x: i32, y: i32, old: Rgb565) -> Option<Rgb565> {
    let from_corner = x.min(side - 1 - x) + y.min(side - 1 - y);
    if 3 * from_corner < side {
        Some(RIME)
    } else {
        // A hint or a held gem has coloured the cell, and that must still show.
        (old == DARK || old == LIGHT).then_some(ICE)
    }
}

pub(super) fn flare(flare: Flare, axis: Axis, x: i32, y: i32) -> Option<Rgb565> {
    Some(match (flare.glow(axis.of(y), axis.of(x))?, flare.spread) {
        (Glow::Hot, _) => WHITE,
        (Glow::Warm, Spread::Across | Spread::Down) => RAY,
        (Glow::Warm, Spread::Ring) => FIRE,
        (Glow::Warm, Spread::Star) => SPARK,
    })
}

/// Turns a pixel of a square into its distance from the middle, where a side is [`Piece::CELL`].
#[derive(Clone, Copy)]
pub(super) struct Axis {
    side: i32,
    /// What half a pixel adds, in 256ths, so that a pixel needs no division.
    half_step: i32,
}

impl Axis {
    pub(super) fn new(side: i32) -> Self {
        Self { side, half_step: 128 * Piece::CELL / side.max(1) }
    }

    fn of(self, pixel: i32) -> i32 {
        (2 * pixel + 1 - self.side) * self.half_step / 256
    }
}

/// A special gem at one size. One that has a colour also keeps the outline of that colour's gem.
pub(super) struct Special {
    figure: Figure,
    axis: Axis,
    sprite: Sprite,
    /// The left and the top of the sprite's own square within the picture.
    corner: (i32, i32),
    inner_side: i32,
}

impl Special {
    pub(super) fn new(figure: Figure, side: i32, sprites: &Sprites) -> Self {
        let (gem, inner_side) = match figure {
            Figure::RowBeam(gem) | Figure::ColumnBeam(gem) => (gem, side),
            Figure::Bomb(gem) => (gem, (side * 9 + 8) / 16),
            _ => (Gem::White, side),
        };
        // A bomb's ball is low and to the left, to leave room for its fuse.
        let left = (side - inner_side + 1) / 3;
        let (sprite, corner) = (sprites.scaled(gem, inner_side), (left, side - inner_side - left));
        Self { figure, axis: Axis::new(side), sprite, corner, inner_side }
    }

    pub(super) fn pixel(&self, x: i32, y: i32) -> Option<Rgb565> {
        let (right, down) = (self.axis.of(x), self.axis.of(y));
        let (x, y) = (x - self.corner.0, y - self.corner.1);
        let is_within = x.min(y) >= 0 && x.max(y) < self.inner_side;
        let of_gem = if is_within { self.sprite.pixel(x, y) } else { None };
        match self.figure {
            Figure::RowBeam(gem) => arrow(gem, right.abs(), down.abs()).or(of_gem),
            Figure::ColumnBeam(gem) => arrow(gem, down.abs(), right.abs()).or(of_gem),
            Figure::Bomb(_) => of_gem.or_else(|| bomb(right, down)),
            _ => prism(right, down),
        }
    }
}

/// A beam's white arrow with two heads, with a dark edge.
fn arrow(gem: Gem, along: i32, across: i32) -> Option<Rgb565> {
    let is_within = |margin: i32| {
        across <= 13 + margin || along >= 66 - margin && along + across <= 128 + margin
    };
    if is_within(0) { Some(WHITE) } else { is_within(12).then(|| shade_of(gem, 60)) }
}

/// A black ball with a pale edge and a lit fuse, which shows on any ground.
fn bomb(right: i32, down: i32) -> Option<Rgb565> {
    let from = |x: i32, y: i32| (right - x).pow(2) + (down - y).pow(2);
    let (from_spark, from_middle) = (from(96, -96), from(-16, 16));
    if from_spark < 18 * 18 {
        Some(AMBER)
    } else if from_spark < 40 * 40 {
        Some(FIRE)
    } else if from_middle < 100 * 100 || right > 0 && right < 96 && (right + down).abs() < 28 {
        Some(Rgb565::BLACK)
    } else {
        (from_middle < 114 * 114).then_some(PALE)
    }
}

/// A hexagon with a facet of each colour.
fn prism(right: i32, down: i32) -> Option<Rgb565> {
    let (x, y) = (right.abs(), down.abs());
    let gem = match (7 * y < 4 * x + 1, right < 0, down < 0) {
        (false, true, true) => Gem::Red,
        (false, false, true) => Gem::Yellow,
        (true, false, _) => Gem::Green,
        (false, false, false) => Gem::Blue,
        (false, true, false) => Gem::Purple,
        (true, true, _) => Gem::Orange,
    };
    match (x * 8 / 7).max(y + x * 4 / 7) {
        ..36 | 112..136 => Some(WHITE),
        36..112 => Some(shade_of(gem, 100)),
        _ => None,
    }
}
