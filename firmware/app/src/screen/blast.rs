//! The pictures that only Blast has: special gems, their flares, frost and holes.

use embedded_graphics::pixelcolor::{Rgb565, RgbColor};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::diamond::{Board as GemBoard, Gem};
use gridfall_core::play::{Figure, Glow, Ground, Piece, Spread, View};

use super::board::Board;
use super::paint::Block;
use super::palette::{AMBER, DARK, LIGHT, RIM, WHITE, rgb};
use super::plan::Plan;
use super::scene::Shape;
use super::sprite::{Sprite, shade_of};

const ICE: Rgb565 = rgb(88, 128, 168);
const RIME: Rgb565 = rgb(176, 224, 248);
const FIRE: Rgb565 = rgb(255, 120, 24);
const RAY: Rgb565 = rgb(64, 224, 255);
const SPARK: Rgb565 = rgb(255, 128, 240);

/// The rest of the screen reaches this file only through this table, so a device that does not
/// offer Blast links none of it.
#[derive(Debug)]
pub(super) struct Painter {
    pub add_scenery: fn(&mut Board<'_>, &View<'_>, Layer),
    pub paint: fn(&mut Block<'_>, Rectangle, Shape, &Plan),
}

pub(super) static PAINTER: Painter = Painter { add_scenery, paint };

#[derive(Clone, Copy)]
pub(super) enum Layer {
    UnderPieces,
    OverPieces,
}

fn add_scenery(board: &mut Board<'_>, view: &View<'_>, layer: Layer) {
    for pos in <GemBoard>::cells() {
        let shape = match layer {
            Layer::UnderPieces => view.ground(pos).map(Shape::Ground),
            Layer::OverPieces => view.flare(pos).map(Shape::Flare),
        };
        if let Some(shape) = shape {
            board.scene.add(board.cells.of(pos), shape);
        }
    }
}

fn paint(block: &mut Block<'_>, area: Rectangle, shape: Shape, plan: &Plan) {
    let side = area.size.width as i32;
    let from_edge = |x: i32, y: i32| x.min(y).min(side - 1 - x).min(side - 1 - y);
    match shape {
        Shape::Ground(Ground::Hole) => {
            block.each(area, |x, y, _| Some(if from_edge(x, y) == 0 { RIM } else { Rgb565::BLACK }))
        }
        Shape::Ground(Ground::Frost) => block.each(area, |x, y, old| {
            let from_corner = x.min(side - 1 - x) + y.min(side - 1 - y);
            if 3 * from_corner < side {
                Some(RIME)
            } else {
                // A hint or a held gem has coloured the cell, and that must still show.
                (old == DARK || old == LIGHT).then_some(ICE)
            }
        }),
        Shape::Flare(flare) => {
            let warm = match flare.spread {
                Spread::Across | Spread::Down => RAY,
                Spread::Ring => FIRE,
                Spread::Star => SPARK,
            };
            let axis = Axis::new(side);
            block.each(area, |x, y, _| match flare.glow(axis.of(y), axis.of(x))? {
                Glow::Warm => Some(warm),
                Glow::Hot => Some(WHITE),
            });
        }
        Shape::Gem { figure, left, top, size } => {
            let special = Special::new(figure, size.into(), plan);
            let cut = area.top_left - Point::new(left.into(), top.into());
            block.each(area, |x, y, _| special.pixel(x + cut.x, y + cut.y));
        }
        _ => {}
    }
}

/// Turns a pixel of a square into its distance from the middle, where a side is [`Piece::CELL`].
#[derive(Clone, Copy)]
struct Axis {
    side: i32,
    /// What half a pixel adds, in 256ths, so that a pixel needs no division.
    half_step: i32,
}

impl Axis {
    fn new(side: i32) -> Self {
        Self { side, half_step: 128 * Piece::CELL / side.max(1) }
    }

    fn of(self, pixel: i32) -> i32 {
        (2 * pixel + 1 - self.side) * self.half_step / 256
    }
}

/// A special gem at one size. One that has a colour also keeps the outline of that colour's gem.
struct Special {
    figure: Figure,
    axis: Axis,
    sprite: Sprite,
    /// The sprite's own square within the picture.
    inset: i32,
    inner_side: i32,
}

impl Special {
    fn new(figure: Figure, side: i32, plan: &Plan) -> Self {
        let (gem, inset) = match figure {
            Figure::RowBeam(gem) | Figure::ColumnBeam(gem) => (gem, 0),
            Figure::Bomb(gem) => (gem, (side + 1) / 4),
            _ => (Gem::White, 0),
        };
        let inner_side = side - 2 * inset;
        let sprite = plan.scale.sprites.scaled(gem, inner_side);
        Self { figure, axis: Axis::new(side), sprite, inset, inner_side }
    }

    fn pixel(&self, x: i32, y: i32) -> Option<Rgb565> {
        let (right, down) = (self.axis.of(x), self.axis.of(y));
        let (x, y) = (x - self.inset, y - self.inset);
        let is_within = x.min(y) >= 0 && x.max(y) < self.inner_side;
        let of_gem = if is_within { self.sprite.pixel(x, y) } else { None };
        match self.figure {
            Figure::RowBeam(gem) => arrow(gem, right.abs(), down.abs()).or(of_gem),
            Figure::ColumnBeam(gem) => arrow(gem, down.abs(), right.abs()).or(of_gem),
            Figure::Bomb(gem) if of_gem.is_some() => Some(shade_of(gem, 40)),
            Figure::Bomb(gem) => bomb(gem, right, down),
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

/// A ball with a lit fuse. No gem of Blast's is round.
fn bomb(gem: Gem, right: i32, down: i32) -> Option<Rgb565> {
    let from = |x: i32, y: i32| (right - x).pow(2) + (down - y).pow(2);
    if from(104, -104) < 20 * 20 {
        Some(WHITE)
    } else if from(104, -104) < 36 * 36 {
        Some(AMBER)
    } else if from(0, 0) < 104 * 104 {
        Some(shade_of(gem, if right + down < -80 { 130 } else { 100 }))
    } else {
        (from(0, 0) < 124 * 124).then_some(WHITE)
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
