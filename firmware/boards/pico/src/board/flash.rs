//! Changing the flash that the program runs from, by the boot ROM's routines.

use gridfall_runtime::Controller;

use crate::hal::rom_data as rom;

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

/// All that is called while flash cannot be read, looked up beforehand.
pub(crate) struct Routines {
    pub connect: unsafe extern "C" fn(),
    pub exit_xip: unsafe extern "C" fn(),
    erase: unsafe extern "C" fn(u32, usize, u32, u8),
    program: unsafe extern "C" fn(u32, *const u8, usize),
    pub flush_cache: unsafe extern "C" fn(),
    pub enter_xip: unsafe extern "C" fn(),
}

/// Runs `job` with interrupts off. The other core is never started, and no DMA is used, so
/// nothing else reads the flash meanwhile.
pub(crate) fn with_routines<T>(job: impl FnOnce(&Routines) -> T) -> T {
    // SAFETY: the boot left 256 bytes of Thumb code there, which run from any address and
    // set fast reading up again.
    unsafe {
        let setup = (crate::chip::XIP_SETUP as *const [u32; 64]).read_volatile();
        let routines = Routines {
            connect: rom::connect_internal_flash::ptr(),
            exit_xip: rom::flash_exit_xip::ptr(),
            erase: rom::flash_range_erase::ptr(),
            program: rom::flash_range_program::ptr(),
            flush_cache: rom::flash_flush_cache::ptr(),
            enter_xip: core::mem::transmute::<*const u32, unsafe extern "C" fn()>(
                setup.as_ptr().byte_add(1),
            ),
        };
        cortex_m::interrupt::free(|_| job(&routines))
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
