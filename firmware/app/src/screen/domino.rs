//! Dominoes seen from above, drawn at any size.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Point;
use gridfall_core::play::Figure;
use gridfall_core::{Direction, Pos};

use super::sprite::rgb;

const IVORY: Rgb565 = rgb(240, 236, 216);
const MISSED: Rgb565 = rgb(255, 72, 72);
const AIMED: Rgb565 = rgb(255, 220, 64);
/// In the order of `Direction::ALL`, so that a chain's turns show.
pub const FALLEN: [Rgb565; 8] = [
    rgb(64, 200, 255),
    rgb(120, 150, 255),
    rgb(190, 120, 255),
    rgb(255, 110, 200),
    rgb(255, 150, 60),
    rgb(230, 220, 60),
    rgb(90, 220, 90),
    rgb(50, 220, 190),
];

/// The colour, if any, of the pixel `at` in a cell whose side is `size`.
pub fn pixel(figure: Figure, at: Point, size: i32) -> Option<Rgb565> {
    // From the centre, where the cell's edge is at 100.
    let [x, y] = [at.x, at.y].map(|at| (2 * at + 1 - size) * 100 / size);
    match figure {
        Figure::Standing => upright(x, y, size).then_some(IVORY),
        Figure::Missed => upright(x, y, size).then_some(MISSED),
        Figure::Aimed(way) => arrow(way, x, y).then_some(AIMED),
        Figure::Fallen(way) => arrow(way, x, y).then_some(FALLEN[way as usize]),
        _ => None,
    }
}

/// A tile with a line across it, and two pips if there is room.
fn upright(x: i32, y: i32, size: i32) -> bool {
    let is_pip = size >= 14 && x * x + (y.abs() - 40).pow(2) < 260;
    x.abs() < 44 && y.abs() < 78 && !is_pip && !(size >= 14 && y.abs() <= 100 / size)
}

fn arrow(way: Direction, x: i32, y: i32) -> bool {
    let ahead = Pos::new(1, 1).step(way);
    let (dx, dy) = (ahead.col as i32 - 1, ahead.row as i32 - 1);
    // A diagonal step is longer by the root of two.
    let length = if dx != 0 && dy != 0 { 181 } else { 256 };
    let [along, across] = [x * dx + y * dy, (x * dy - y * dx).abs()].map(|far| far * length / 256);
    let is_head = along >= -5 && 4 * across < 3 * (85 - along);
    is_head || (-75..0).contains(&along) && across < 24
}
