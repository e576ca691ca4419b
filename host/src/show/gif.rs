//! A chain reaction as an animation. Frames and pixels are bounded, whatever the grid.

use std::hint::black_box;
use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use gridfall_core::Pos;
use gridfall_core::domino::Cell;

use super::waves::Waves;
use crate::destination::Destination;
use crate::failure::{Failure, Result};
use crate::progress::Progress;
use crate::storage::filled;

/// Frames after the first, which has the grid before the push.
const MAX_STEPS: usize = 100;
/// A grid with a longer side is sampled.
const MAX_PIXELS: usize = 1024;
/// A thinner picture is stretched.
const MIN_PIXELS: usize = 16;
/// Small grids are enlarged up to this.
const USUAL_PIXELS: usize = 640;
/// More than the encoder's tables take.
const ENCODER_BYTES: usize = 2 << 20;

// The palette: these, then a colour for each step, then each of those paler.
const GROUND: u8 = 0;
const STANDING: u8 = 1;
const TIE: u8 = 2;
const UNCHANGED: u8 = 3;
const FIXED_COLOURS: [[u8; 3]; 4] = [[12, 12, 28], [84, 88, 116], [255, 255, 255], [0, 0, 0]];

#[derive(Clone, Copy, Default)]
struct Pixel {
    before: u8,
    after: u8,
    /// When it changes, or 0 for never.
    step: u8,
}

/// The file is made in memory, so that an interruption leaves nothing on the disk.
struct Encoded(Vec<u8>);

impl Write for Encoded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn write(waves: &Waves<'_>, file: &Destination) -> Result {
    match encode(waves) {
        Ok(Encoded(bytes)) => file.write(&bytes),
        Err(error) => Err(Failure::Other(format!("cannot write {}: {error}", file.name()))),
    }
}

fn encode(waves: &Waves<'_>) -> std::result::Result<Encoded, EncodingError> {
    let steps = waves.stats.waves.min(MAX_STEPS);
    let [rows, cols] = waves.shown.each_ref().map(|shown| shown.len());
    let zoom = (USUAL_PIXELS / rows.max(cols)).clamp(1, 40);
    let skip = rows.max(cols).div_ceil(MAX_PIXELS);
    let thin = [cols, rows].map(|cells| (cells * zoom).div_ceil(skip));
    let [wider, taller] = thin.map(|pixels| MIN_PIXELS.div_ceil(pixels));
    let [width, height] = [thin[0] * wider, thin[1] * taller];
    let mut pixels = filled(Pixel::default(), width * height).map_err(io::Error::other)?;
    for (i, slot) in pixels.iter_mut().enumerate() {
        *slot = pixel(waves, steps, zoom, i % width / wider * skip, i / width / taller * skip);
    }
    // The encoder aborts if it has no memory, so ask for as much as a frame can take first.
    drop(black_box(filled(0u8, 4 * pixels.len() + ENCODER_BYTES).map_err(io::Error::other)?));

    let bright = (1..=steps).map(|step| rainbow(step, steps));
    let pale = bright.clone().map(|colour| colour.map(|channel| 128 + channel / 2));
    let palette: Vec<u8> = FIXED_COLOURS.into_iter().chain(bright).chain(pale).flatten().collect();
    let (width, height) = (width as u16, height as u16);
    let mut gif = Encoder::new(Encoded(Vec::new()), width, height, &palette)?;
    gif.set_repeat(Repeat::Infinite)?;
    for step in 0..=steps {
        let _progress = Progress::show(format_args!("Writing frame {} of {}", step + 1, steps + 1));
        let colour = |pixel: &Pixel| match step {
            0 => pixel.before,
            _ if usize::from(pixel.step) == step => pixel.after,
            _ => UNCHANGED,
        };
        let buffer: Vec<u8> = pixels.iter().map(colour).collect();
        let mut frame = Frame::from_indexed_pixels(width, height, buffer, Some(UNCHANGED));
        // In hundredths of a second.
        frame.delay = if step == steps { 250 } else { (400 / steps).min(40) as u16 };
        gif.write_frame(&frame)?;
    }
    gif.into_inner()
}

/// From red for the first step to violet for the last, bright enough for the dark ground.
fn rainbow(step: usize, steps: usize) -> [u8; 3] {
    let hue = 290.0 * (step - 1) as f32 / (steps - 1).max(1) as f32;
    [5.0, 3.0, 1.0].map(|channel: f32| {
        let sixth = (channel + hue / 60.0) % 6.0;
        (255.0 - 190.0 * sixth.min(4.0 - sixth).clamp(0.0, 1.0)) as u8
    })
}

fn pixel(waves: &Waves<'_>, steps: usize, zoom: usize, x: usize, y: usize) -> Pixel {
    let traced =
        waves.at(Pos::new(waves.shown[0].start + y / zoom, waves.shown[1].start + x / zoom));
    // From the cell's centre, where its edge is at 1.
    let [right, down] = [x, y].map(|at| (2 * (at % zoom) + 1) as f32 / zoom as f32 - 1.0);
    let has_shapes = zoom >= 6;
    let is_on_piece = !has_shapes || right.abs().max(down.abs()) < 0.6;
    let before = if traced.cell != Cell::Empty && is_on_piece { STANDING } else { GROUND };
    let Cell::Fallen(direction) = traced.cell else {
        return Pixel { before, after: before, step: 0 };
    };

    let (rows, cols) = direction.delta();
    let (dx, dy) = (cols as f32, rows as f32);
    let [along, across] =
        [right * dx + down * dy, right * dy - down * dx].map(|d| d / dx.hypot(dy));
    let is_on_arrow = along > -0.4 - 0.6 * across.abs() && across.abs() < 0.4 * (0.95 - along);
    let step = (1 + (traced.wave - 1) * steps / waves.stats.waves) as u8;
    // A tie is a white dot or, with no room for one, a paler colour.
    let ink = match (traced.is_tied, has_shapes) {
        (true, true) if right.hypot(down) < 0.26 => TIE,
        (true, false) => UNCHANGED + step + steps as u8,
        _ => UNCHANGED + step,
    };
    Pixel { before, after: if is_on_arrow || !has_shapes { ink } else { GROUND }, step }
}
