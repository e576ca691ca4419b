//! Changing the flash that the program runs from, by the boot ROM's routines.

use gridfall_runtime::Controller;

use crate::rom::{Routines, with_routines};

const XIP_BASE: u32 = 0x1000_0000;
const PAGE: usize = 256;
const SECTOR: usize = 4096;
/// The size and command of a larger erase, which the ROM would use if one fitted.
const BLOCK: (u32, u8) = (1 << 16, 0xd8);

pub(crate) struct Rom;

impl Controller for Rom {
    const WRITE_SIZE: usize = PAGE;
    const ERASE_SIZE: usize = SECTOR;

    unsafe fn erase(address: u32) {
        // SAFETY: the caller's promise is the same.
        unsafe { change(address, None) }
    }

    unsafe fn write(address: u32, bytes: &[u8]) {
        // Each page is copied, because `bytes` may be in flash.
        for (address, &page) in (address..).step_by(PAGE).zip(bytes.as_chunks().0) {
            // SAFETY: the caller's promise is the same.
            unsafe { change(address, Some(&page)) }
        }
    }
}

/// Writes a page, or with none erases a sector.
unsafe fn change(address: u32, page: Option<&[u8; PAGE]>) {
    // SAFETY: the caller vouches for the address.
    with_routines(|routines| unsafe { from_ram(routines, address - XIP_BASE, page) });
}

// SAFETY: start-up copies `.data` to RAM, where code may run.
#[unsafe(link_section = ".data.from_ram")]
#[inline(never)]
unsafe fn from_ram(routines: &Routines, offset: u32, page: Option<&[u8; PAGE]>) {
    // SAFETY: this is the datasheet's order, and nothing here is in flash.
    unsafe {
        (routines.connect)();
        (routines.exit_xip)();
        match page {
            Some(page) => (routines.program)(offset, (&raw const *page).cast(), PAGE),
            None => (routines.erase)(offset, SECTOR, BLOCK.0, BLOCK.1),
        }
        (routines.flush_cache)();
        (routines.enter_xip)();
    }
}
