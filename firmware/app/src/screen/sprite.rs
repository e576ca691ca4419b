//! The gems' pictures, cut from outlines at compile time.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::RgbColor;
use gridfall_core::diamond::Gem;

use super::palette::rgb;

/// A square picture of each gem, in the order of [`Gem::ALL`]. Two pixels share a byte, the
/// first in its low four bits. Each is a brightness in steps of `STEP` percent, and 0 is
/// see-through.
#[derive(Debug)]
pub(super) struct Sprites {
    pub side: i32,
    pixels: &'static [u8],
}

#[allow(long_running_const_eval)]
pub(super) const LARGE: Sprites = Sprites { side: 32, pixels: &cut::<{ bytes(32) }>(32) };
pub(super) const MEDIUM: Sprites = Sprites { side: 22, pixels: &cut::<{ bytes(22) }>(22) };
pub(super) const SMALL: Sprites = Sprites { side: 11, pixels: &cut::<{ bytes(11) }>(11) };
/// For one colour. Outlines cut so small would look alike.
pub(super) const SHAPES: Sprites = Sprites {
    side: 6,
    pixels: &stencil([
        b"...... ..##.. #....# ..##.. ###### ....## .####.",
        b".####. ..##.. .#..#. ..##.. ...... ...### #....#",
        b".####. .####. ..##.. ###### ###### ..###. #....#",
        b".####. .####. ..##.. ###### ...... .###.. #....#",
        b".####. ###### .#..#. ..##.. ###### ###... #....#",
        b"...... ###### #....# ..##.. ...... ##.... .####.",
    ]),
};

const STEP: i32 = 10;
const SPAN: i32 = 88;

/// Corners, clockwise, from the centre of a picture whose side is `SPAN`.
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

const GEMS: [(Outline, [i32; 3]); 7] = [
    (SQUARE, [235, 35, 55]),
    (TRIANGLE, [255, 135, 20]),
    (STAR, [255, 228, 40]),
    (CROSS, [40, 205, 80]),
    (BRILLIANT, [45, 135, 255]),
    (RHOMBUS, [195, 70, 245]),
    (PEARL, [222, 226, 236]),
];

/// Each gem's colour at each brightness.
static SHADES: [[Rgb565; 16]; 7] = {
    let (mut table, mut i) = ([[Rgb565::BLACK; 16]; 7], 0);
    while i < 7 * 16 {
        let ([r, g, b], percent) = (GEMS[i / 16].1, (i % 16) as i32 * STEP);
        table[i / 16][i % 16] = rgb(shade(r, percent), shade(g, percent), shade(b, percent));
        i += 1;
    }
    table
};

pub(super) fn shade_of(gem: Gem, percent: i32) -> Rgb565 {
    SHADES[gem as usize][(percent / STEP) as usize]
}

impl Sprites {
    pub(super) fn scaled(&self, gem: Gem, size: i32) -> Sprite {
        let side = self.side as usize;
        Sprite {
            pixels: self.pixels,
            first: gem as usize * side * side,
            shades: &SHADES[gem as usize],
            side: self.side,
            step: (self.side << 8) / size.max(1),
        }
    }
}

/// One gem at one size.
pub(super) struct Sprite {
    pixels: &'static [u8],
    /// The index of this gem's first pixel among them.
    first: usize,
    shades: &'static [Rgb565; 16],
    side: i32,
    /// The picture's pixels for each of the display's, in 256ths.
    step: i32,
}

impl Sprite {
    /// It is asked for every pixel of every falling gem, so it checks for no overflow.
    #[inline(always)]
    pub(super) fn pixel(&self, x: i32, y: i32) -> Option<Rgb565> {
        let source = |at: i32| at.wrapping_mul(self.step).wrapping_add(self.step >> 1) >> 8;
        let index = source(y).wrapping_mul(self.side).wrapping_add(source(x));
        match brightness(self.pixels, self.first.wrapping_add(index as usize)) {
            0 => None,
            brightness => Some(self.shades[usize::from(brightness)]),
        }
    }
}

/// What seven pictures of this side take.
const fn bytes(side: usize) -> usize {
    (7 * side * side).div_ceil(2)
}

#[inline(always)]
fn brightness(pixels: &[u8], index: usize) -> u8 {
    let pair = pixels.get(index / 2).copied().unwrap_or(0);
    if index.is_multiple_of(2) { pair & 0xf } else { pair >> 4 }
}

const fn set_brightness(pixels: &mut [u8], index: usize, brightness: u8) {
    assert!(brightness < 16);
    pixels[index / 2] |= brightness << (index % 2 * 4);
}

const fn stencil(rows: [&[u8; 48]; 6]) -> [u8; bytes(6)] {
    let (mut pixels, mut i) = ([0; bytes(6)], 0);
    while i < 7 * 36 {
        set_brightness(&mut pixels, i, (rows[i / 6 % 6][i / 36 * 7 + i % 6] == b'#') as u8);
        i += 1;
    }
    pixels
}

const fn cut<const LEN: usize>(side: usize) -> [u8; LEN] {
    const fn sample(pixel: usize, quarters: i32, side: usize) -> i32 {
        (4 * pixel as i32 + quarters - 2 * side as i32) * SPAN / (4 * side as i32)
    }
    let (mut pixels, mut i) = ([0; LEN], 0);
    while i < 7 * side * side {
        let (outline, x, y) = (GEMS[i / side / side].0, i % side, i / side % side);
        // Four samples a pixel soften the edges.
        let (left, right) = (sample(x, 1, side), sample(x, 3, side));
        let (top, bottom) = (sample(y, 1, side), sample(y, 3, side));
        let sum = light(outline, left, top)
            + light(outline, right, top)
            + light(outline, left, bottom)
            + light(outline, right, bottom);
        if sum > 100 {
            set_brightness(&mut pixels, i, ((sum / 4 + STEP / 2) / STEP) as u8);
        }
        i += 1;
    }
    pixels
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
pub(super) const fn shade(channel: i32, percent: i32) -> u8 {
    let room = if percent > 100 { 255 - channel } else { channel };
    (channel + room * (percent - 100) / 100) as u8
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn the_gems_differ_without_colour_in_a_twentieth_of_their_pixels() {
        for Sprites { side, pixels } in [LARGE, MEDIUM, SMALL, SHAPES] {
            let len = (side * side) as usize;
            let all: std::vec::Vec<_> =
                (0..7 * len).map(|index| brightness(pixels, index)).collect();
            let pictures = all.chunks(len);
            for (i, one) in pictures.clone().enumerate() {
                for other in pictures.clone().take(i) {
                    let differ = one.iter().zip(other).filter(|(a, b)| (**a > 0) != (**b > 0));
                    assert!(20 * differ.count() >= one.len(), "gem {i} at {side} pixels");
                }
            }
        }
    }
}
