//! What the page's scripts provide: a display, and a way to pass bytes in and out.

use core::convert::Infallible;
use core::fmt;
use core::marker::PhantomData;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;

/// The most bytes that one call is given. It is the size of the old ring of saves.
pub(crate) const INPUT_LEN: usize = 8192;

// SAFETY: `page/firmware.js` gives these. Those that take a pointer touch `len` bytes at most.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn set_pixel(x: i32, y: i32, red: u8, green: u8, blue: u8);
    fn read_input(bytes: *mut u8, len: usize) -> usize;
    fn write_output(bytes: *const u8, len: usize);
}

/// The bytes that the page has given with this call.
pub(crate) fn input(buffer: &mut [u8; INPUT_LEN]) -> &[u8] {
    // SAFETY: the pointer and the length are of one array.
    let len = unsafe { read_input(buffer.as_mut_ptr(), buffer.len()) };
    &buffer[..len]
}

/// Adds to the bytes that this call gives back to the page.
pub(crate) fn output(bytes: &[u8]) {
    // SAFETY: the pointer and the length are of one slice.
    unsafe { write_output(bytes.as_ptr(), bytes.len()) };
}

/// [`output`] for `write!`. It never fails.
pub(crate) struct Output;

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        output(text.as_bytes());
        Ok(())
    }
}

/// A display of colours `C`.
pub(crate) struct Canvas<C>(Size, PhantomData<C>);

impl<C> Canvas<C> {
    pub(crate) const fn new(size: Size) -> Self {
        Self(size, PhantomData)
    }
}

impl<C> OriginDimensions for Canvas<C> {
    fn size(&self) -> Size {
        self.0
    }
}

impl<C: PixelColor + Into<Rgb888>> DrawTarget for Canvas<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            let colour: Rgb888 = colour.into();
            set_pixel(point.x, point.y, colour.r(), colour.g(), colour.b());
        }
        Ok(())
    }
}
