//! The gems' pictures, cut from outlines at compile time.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{Point, RgbColor};
use gridfall_core::diamond::Gem;

/// A picture's side, in pixels.
pub const SIZE: i32 = 22;
const N: usize = SIZE as usize;

/// Black is see-through.
type Picture = [[Rgb565; N]; N];
/// Corners, clockwise, in quarter pixels from the centre.
type Outline = &'static [(i32, i32)];

const SQUARE: Outline =
    &[(-26, -37), (26, -37), (37, -26), (37, 26), (26, 37), (-26, 37), (-37, 26), (-37, -26)];
const TRIANGLE: Outline = &[(0, -42), (44, 36), (-44, 36)];
#[rustfmt::skip]
const STAR: Outline = &[
    (0, -44), (13, -17), (44, -12), (22, 10), (28, 42),
    (0, 26), (-28, 42), (-22, 10), (-44, -12), (-13, -17),
];
#[rustfmt::skip]
const CROSS: Outline = &[
    (-16, -40), (16, -40), (16, -16), (40, -16), (40, 16), (16, 16),
    (16, 40), (-16, 40), (-16, 16), (-40, 16), (-40, -16), (-16, -16),
];
const BRILLIANT: Outline = &[(-25, -36), (25, -36), (44, -12), (0, 43), (-44, -12)];
const RHOMBUS: Outline = &[(0, -45), (35, 0), (0, 45), (-35, 0)];
#[rustfmt::skip]
const PEARL: Outline = &[
    (0, -40), (20, -35), (35, -20), (40, 0), (35, 20), (20, 35),
    (0, 40), (-20, 35), (-35, 20), (-40, 0), (-35, -20), (-20, -35),
];

/// In the order of [`Gem::ALL`].
static PICTURES: [Picture; 7] = [
    const { cut(SQUARE, [235, 35, 55]) },
    const { cut(TRIANGLE, [255, 135, 20]) },
    const { cut(STAR, [255, 228, 40]) },
    const { cut(CROSS, [40, 205, 80]) },
    const { cut(BRILLIANT, [45, 135, 255]) },
    const { cut(RHOMBUS, [195, 70, 245]) },
    const { cut(PEARL, [222, 226, 236]) },
];

pub const fn rgb(red: u8, green: u8, blue: u8) -> Rgb565 {
    Rgb565::new(red >> 3, green >> 2, blue >> 3)
}

/// Paints `gem`, scaled to `size`, with its top left at `corner`; clipped to `pixels`.
pub fn paint<const T: usize>(gem: Gem, corner: Point, size: i32, pixels: &mut [[Rgb565; T]; T]) {
    let step = (SIZE << 8) / size.max(1);
    let span = |start: i32| {
        let source = move |at: i32| (((at - start) * step + step / 2) >> 8) as usize;
        (start.max(0)..(start + size).min(T as i32)).map(move |at| (at as usize, source(at)))
    };
    for (y, source_y) in span(corner.y) {
        let (from, to) = (&PICTURES[gem as usize][source_y], &mut pixels[y]);
        for (x, source_x) in span(corner.x) {
            if from[source_x] != Rgb565::BLACK {
                to[x] = from[source_x];
            }
        }
    }
}

const fn cut(outline: Outline, colour: [i32; 3]) -> Picture {
    let mut picture = [[Rgb565::BLACK; N]; N];
    let mut i = 0;
    while i < N * N {
        let (x, y) = ((i % N) as i32 * 4 - SIZE * 2, (i / N) as i32 * 4 - SIZE * 2);
        // Four samples a pixel soften the edges.
        let sum = light(outline, x + 1, y + 1)
            + light(outline, x + 3, y + 1)
            + light(outline, x + 1, y + 3)
            + light(outline, x + 3, y + 3);
        if sum > 100 {
            let percent = sum / 4;
            picture[i / N][i % N] = rgb(
                shade(colour[0], percent),
                shade(colour[1], percent),
                shade(colour[2], percent),
            );
        }
        i += 1;
    }
    picture
}

/// Brightness in percent: 100 on the flat top, more or less on a facet as it
/// faces a lamp at the top left or not, and 0 outside.
const fn light(outline: Outline, x: i32, y: i32) -> i32 {
    let mut i = 0;
    while i < outline.len() {
        let ((ax, ay), (bx, by)) = (outline[i], outline[(i + 1) % outline.len()]);
        if ax * y >= ay * x && bx * y <= by * x {
            let (normal_x, normal_y) = (by - ay, ax - bx);
            let length = (normal_x * normal_x + normal_y * normal_y).isqrt();
            return match 100 * (x * normal_x + y * normal_y) / (ax * normal_x + ay * normal_y) {
                ..58 => 100,
                58..=100 => 100 - (26 * normal_x + 42 * normal_y) / length,
                _ => 0,
            };
        }
        i += 1;
    }
    0
}

/// Darkens below 100 percent, and pales above.
const fn shade(channel: i32, percent: i32) -> u8 {
    let room = if percent > 100 { 255 - channel } else { channel };
    (channel + room * (percent - 100) / 100) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gems_differ_without_colour() {
        let masks = PICTURES.map(|picture| picture.map(|row| row.map(|c| c != Rgb565::BLACK)));
        for (i, one) in masks.iter().enumerate() {
            for other in &masks[..i] {
                let pairs = one.as_flattened().iter().zip(other.as_flattened());
                assert!(pairs.filter(|(a, b)| a != b).count() >= 40);
            }
        }
    }
}
