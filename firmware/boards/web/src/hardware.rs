//! The page's scripts as a display, keys, a line and a flash.

use core::convert::Infallible;
use core::marker::PhantomData;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use gridfall_app::{Key, Line};

/// The page knows a key by its place here.
pub(crate) const KEYS: [Key; 9] =
    [Key::Up, Key::Down, Key::Left, Key::Right, Key::Centre, Key::A, Key::B, Key::X, Key::Y];

// SAFETY: `page/main.js` gives these. Those that take a pointer touch `len` bytes at most.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn set_pixel(x: i32, y: i32, red: u8, green: u8, blue: u8);
    safe fn is_key_down(index: usize) -> bool;
    safe fn has_line_reopened() -> bool;
    fn read_line(bytes: *mut u8, len: usize) -> usize;
    fn write_line(bytes: *const u8, len: usize);
    safe fn flash_size() -> usize;
    fn read_flash(offset: u32, bytes: *mut u8, len: usize);
    fn write_flash(offset: u32, bytes: *const u8, len: usize) -> bool;
    safe fn erase_flash(from: u32, to: u32);
    fn is_mode_in_link(name: *const u8, len: usize) -> bool;
}

pub(crate) fn is_down(key: Key) -> bool {
    KEYS.iter().position(|&other| other == key).is_some_and(|index| is_key_down(index))
}

/// Whether the page's address asks for the mode of this name.
pub(crate) fn is_linked(name: &str) -> bool {
    // SAFETY: the pointer and the length are of one string.
    unsafe { is_mode_in_link(name.as_ptr(), name.len()) }
}

/// A display of colours `C`.
pub(crate) struct Canvas<C>(pub Size, pub PhantomData<C>);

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

/// The judge's two boxes of text.
pub(crate) struct Boxes;

impl Line for Boxes {
    fn poll(&mut self) -> bool {
        has_line_reopened()
    }

    fn read(&mut self, packet: &mut [u8; 64]) -> usize {
        // SAFETY: the pointer and the length are of one slice.
        unsafe { read_line(packet.as_mut_ptr(), packet.len()) }
    }

    fn write(&mut self, bytes: &[u8]) -> usize {
        // SAFETY: as for `read`.
        unsafe { write_line(bytes.as_ptr(), bytes.len()) };
        bytes.len()
    }
}

/// The browser's storage.
pub(crate) struct Flash;

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        // SAFETY: the pointer and the length are of one slice.
        unsafe { read_flash(offset, bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }

    fn capacity(&self) -> usize {
        flash_size()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        erase_flash(from, to);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        // SAFETY: as for `read`.
        let is_stored = unsafe { write_flash(offset, bytes.as_ptr(), bytes.len()) };
        if is_stored { Ok(()) } else { Err(NorFlashErrorKind::Other) }
    }
}
