//! Dominoes at any size.

use embedded_graphics::pixelcolor::{Rgb565, RgbColor};
use gridfall_core::Direction;
use gridfall_core::play::{Figure, Piece};

use super::palette::{NIGHT, WHITE, rgb};

const IVORY: Rgb565 = rgb(240, 236, 216);
const MISSED: Rgb565 = rgb(255, 72, 72);
const AIMED: Rgb565 = rgb(255, 220, 64);
/// In the order of `Direction::ALL`, so that a chain's turns show.
pub(super) const FALLEN: [Rgb565; 8] = [
    rgb(64, 200, 255),
    rgb(120, 150, 255),
    rgb(190, 120, 255),
    rgb(255, 110, 200),
    rgb(255, 150, 60),
    rgb(230, 220, 60),
    rgb(90, 220, 90),
    rgb(50, 220, 190),
];

/// In a smaller cell than this, a domino has no pips.
const DETAILED: i32 = 14;

/// Turns a cell's pixels into distances from its centre, along a direction and across it.
/// The cell's edge is at 100.
pub(super) struct Axes {
    size: i32,
    /// What half a pixel adds, in 256ths, so that a pixel needs no division.
    along_x: i32,
    along_y: i32,
}

impl Axes {
    pub(super) fn new(way: Direction, size: i32) -> Self {
        let (down, right) = way.delta();
        // A diagonal step is longer by the root of two.
        let unit = if right != 0 && down != 0 { 181 } else { 256 } * 100 / size;
        Self { size, along_x: right * unit, along_y: down * unit }
    }

    fn is_diagonal(&self) -> bool {
        self.along_x != 0 && self.along_y != 0
    }

    /// How far along, and how far to either side.
    pub(super) fn of(&self, x: i32, y: i32) -> (i32, i32) {
        let (x, y) = (2 * x + 1 - self.size, 2 * y + 1 - self.size);
        (
            (x * self.along_x + y * self.along_y) / 256,
            (x * self.along_y - y * self.along_x).abs() / 256,
        )
    }
}

/// One that stands is a stout ivory tile. One that has fallen is a slim one in its
/// direction's colour, from the cell that hit it towards those that it hits.
pub(super) struct Domino {
    axes: Axes,
    colour: Rgb565,
    /// That of its back half, which is darker once it lies, to show which way it fell.
    tail: Rgb565,
    /// Its middle, half its length and half its width.
    middle: i32,
    length: i32,
    width: i32,
}

impl Domino {
    /// `down` is how far it has toppled, up to `Piece::CELL`.
    pub(super) fn new(figure: Figure, down: i32, size: i32, is_colour: bool) -> Self {
        let upright = |colour| Self {
            axes: Axes::new(Direction::South, size),
            colour,
            tail: colour,
            middle: 0,
            length: 66,
            width: 38,
        };
        let mut domino = match figure {
            Figure::Fallen(way) => {
                let axes = Axes::new(way, size);
                let full = if axes.is_diagonal() { 112 } else { 94 };
                // It is seen from above as it tips over, so it grows from its back edge.
                let length = 20 + (full - 20) * down / Piece::CELL;
                let colour = if down < Piece::CELL / 2 { IVORY } else { FALLEN[way as usize] };
                let width = if is_colour { 28 } else { 18 };
                let tail = Rgb565::new(colour.r() / 2, colour.g() / 2, colour.b() / 2);
                Self { axes, colour, tail, middle: (length - full) / 2, length, width }
            }
            Figure::Missed => upright(MISSED),
            Figure::Aimed(_) => upright(AIMED),
            _ => upright(IVORY),
        };
        if !is_colour {
            domino.colour = WHITE;
            domino.tail = WHITE;
        }
        domino
    }

    pub(super) fn pixel(&self, x: i32, y: i32) -> Option<Rgb565> {
        let (along, across) = self.axes.of(x, y);
        let is_tail = along < self.middle;
        let along = (along - self.middle).abs();
        if along >= self.length || across >= self.width {
            return None;
        }
        let is_line = along * self.axes.size <= 100;
        let is_pip =
            (along - self.length / 2).pow(2) + across * across < self.width * self.width / 7;
        if self.axes.size >= DETAILED && (is_line || is_pip) {
            Some(NIGHT)
        } else {
            Some(if is_tail { self.tail } else { self.colour })
        }
    }
}
