//! The arrow of a held piece. It has a shaft, since a head alone can be read two ways when it
//! points along a diagonal.

use embedded_graphics::pixelcolor::Rgb565;
use gridfall_core::Direction;

use super::domino::Axes;
use super::palette::{NIGHT, WHITE};

/// A white arrow with a dark edge, across the middle of a square.
pub(super) struct Arrow {
    axes: Axes,
    /// A little more than a pixel, in the units of the axes.
    edge: i32,
}

impl Arrow {
    pub(super) fn new(way: Direction, size: i32) -> Self {
        Self { axes: Axes::new(way, size), edge: 220 / size }
    }

    pub(super) fn pixel(&self, x: i32, y: i32) -> Option<Rgb565> {
        let (along, across) = self.axes.of(x, y);
        let is_within = |edge: i32| {
            let is_head = along >= -edge && 2 * along + 3 * across < 2 * 80 + 4 * edge;
            let is_shaft = (-72 - edge..0).contains(&along) && across < 17 + edge;
            is_head || is_shaft
        };
        if is_within(0) { Some(WHITE) } else { is_within(self.edge).then_some(NIGHT) }
    }
}

/// Arrows to the east and to the north-east, for cells as small as eight pixels.
const STENCILS: [&[u8; 17]; 8] = [
    b"........ ........",
    b"....#... ..#####.",
    b"....##.. ....###.",
    b".######. ...####.",
    b".######. ..###.#.",
    b"....##.. .###..#.",
    b"....#... .##.....",
    b"........ ........",
];

/// Whether this pixel of a cell is part of the arrow that fills it.
pub(super) fn is_in_arrow_tile(way: Direction, size: i32, x: i32, y: i32) -> bool {
    let scale = (size / 8).max(1);
    let margin = (size - 8 * scale) / 2;
    let (x, y) = ((x - margin).div_euclid(scale), (y - margin).div_euclid(scale));
    if !(0..8).contains(&x) || !(0..8).contains(&y) {
        return false;
    }
    let (column, row) = match way {
        Direction::East => (x, y),
        Direction::West => (7 - x, y),
        Direction::South => (y, x),
        Direction::North => (7 - y, x),
        Direction::NorthEast => (9 + x, y),
        Direction::NorthWest => (9 + 7 - x, y),
        Direction::SouthEast => (9 + x, 7 - y),
        Direction::SouthWest => (9 + 7 - x, 7 - y),
    };
    STENCILS[row as usize][column as usize] == b'#'
}
