//! A display that refuses to be drawn outside, and pictures to hold it to.

use std::convert::Infallible;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Picture<C> {
    pub width: usize,
    pub pixels: Vec<C>,
}

impl<C: PixelColor + From<Rgb888>> Picture<C>
where
    Rgb888: From<C>,
{
    /// It starts magenta, as a panel starts with noise, so that a gap shows.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, pixels: vec![Rgb888::new(255, 128, 255).into(); width * height] }
    }

    pub fn rgb(&self, x: usize, y: usize) -> [u8; 3] {
        let colour = Rgb888::from(self.pixels[y * self.width + x]);
        [colour.r(), colour.g(), colour.b()]
    }

    /// These in rows of six, a pixel apart.
    pub fn sheet(all: &[Self]) -> Self {
        const COLUMNS: usize = 6;
        let (width, height) = (all[0].width, all[0].size().height as usize);
        let rows = all.len().div_ceil(COLUMNS);
        let mut sheet = Self::new(COLUMNS * (width + 1) - 1, rows * (height + 1) - 1);
        for (i, picture) in all.iter().enumerate() {
            let (left, top) = (i % COLUMNS * (width + 1), i / COLUMNS * (height + 1));
            for (row, y) in picture.pixels.chunks(width).zip(top..) {
                sheet.pixels[y * sheet.width + left..][..width].copy_from_slice(row);
            }
        }
        sheet
    }

    pub fn save(&self, path: &Path, zoom: usize) {
        let (width, height) = (zoom * self.width, zoom * self.size().height as usize);
        let mut png = png::Encoder::new(File::create(path).unwrap(), width as u32, height as u32);
        png.set_color(png::ColorType::Rgb);
        png.set_compression(png::Compression::Balanced);
        let pixel = |i: usize| self.rgb(i % width / zoom, i / width / zoom);
        let bytes: Vec<u8> = (0..width * height).flat_map(pixel).collect();
        png.write_header().unwrap().write_image_data(&bytes).unwrap();
    }

    pub fn reference(name: &str) -> Self {
        let file = File::open(reference_path(name)).expect("a reference; see docs/testing.md");
        let mut png = png::Decoder::new(BufReader::new(file)).read_info().unwrap();
        let mut bytes = vec![0; png.output_buffer_size().unwrap()];
        let width = png.next_frame(&mut bytes).unwrap().width as usize;
        let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b]| Rgb888::new(r, g, b).into());
        Self { width, pixels: pixels.collect() }
    }

    /// With `RENEW` set, it becomes the reference first.
    #[track_caller]
    pub fn assert_is_reference(&self, name: &str) {
        if std::env::var_os("RENEW").is_some() {
            self.save(&reference_path(name), 1);
        }
        if *self != Self::reference(name) {
            let path = std::env::temp_dir().join(format!("gridfall-{name}.png"));
            self.save(&path, 1);
            panic!("{} differs from {}", path.display(), reference_path(name).display());
        }
    }
}

fn reference_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("pictures/{name}.png"))
}

impl<C> OriginDimensions for Picture<C> {
    fn size(&self) -> Size {
        Size::new(self.width as u32, (self.pixels.len() / self.width) as u32)
    }
}

impl<C: PixelColor> DrawTarget for Picture<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, all: I) -> Result<(), Infallible> {
        let area = self.bounding_box();
        for Pixel(at, colour) in all {
            assert!(area.contains(at), "drew outside, at {at}");
            self.pixels[at.y as usize * self.width + at.x as usize] = colour;
        }
        Ok(())
    }
}
