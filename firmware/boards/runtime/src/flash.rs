//! The flash that the board's row of `table.rs` keeps for saves.

use core::marker::PhantomData;
use core::ops::Range;

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

// SAFETY: the linker script defines both, and only their addresses are taken.
unsafe extern "C" {
    static _saves_start: u8;
    static _saves_end: u8;
}

/// How a family of chips changes its flash.
pub trait Controller {
    /// The least that it writes.
    const WRITE_SIZE: usize;
    /// A sector.
    const ERASE_SIZE: usize;
    /// Erases one sector.
    ///
    /// # Safety
    ///
    /// It starts at `address`, and holds no part of the program.
    unsafe fn erase(address: u32);
    /// Writes whole units of `WRITE_SIZE`.
    ///
    /// # Safety
    ///
    /// They start at `address`, and cover no part of the program.
    unsafe fn write(address: u32, bytes: &[u8]);
}

/// The saves' region, through a controller `C`.
#[derive(Debug)]
pub struct Flash<C>(PhantomData<C>);

impl<C: Controller> Flash<C> {
    /// A board needs only one.
    pub fn new(_: C) -> Self {
        Self(PhantomData)
    }

    /// All of it, as a store wants to be told.
    pub fn range(&self) -> Range<u32> {
        0..self.capacity() as u32
    }
}

fn address(offset: u32) -> u32 {
    (&raw const _saves_start as u32).wrapping_add(offset)
}

impl<C> ErrorType for Flash<C> {
    type Error = NorFlashErrorKind;
}

impl<C> ReadNorFlash for Flash<C> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        for (i, byte) in bytes.iter_mut().enumerate() {
            // SAFETY: it is within the region, which is mapped.
            *byte = unsafe { (address(offset) as *const u8).add(i).read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        (&raw const _saves_end as usize).wrapping_sub(address(0) as usize)
    }
}

impl<C: Controller> NorFlash for Flash<C> {
    const WRITE_SIZE: usize = C::WRITE_SIZE;
    const ERASE_SIZE: usize = C::ERASE_SIZE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        let size = C::ERASE_SIZE as u32;
        for sector in from / size..to / size {
            // SAFETY: it is a whole sector of the region, which the image stays out of.
            unsafe { C::erase(address(sector * size)) };
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        // SAFETY: as for `erase`.
        unsafe { C::write(address(offset), bytes) };
        Ok(())
    }
}
