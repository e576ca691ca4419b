//! The boot ROM's routines for flash, on either Pico.

use crate::hal::rom_data as rom;

/// All that is called while flash cannot be read, looked up beforehand.
pub(crate) struct Routines {
    pub connect: unsafe extern "C" fn(),
    pub exit_xip: unsafe extern "C" fn(),
    pub erase: unsafe extern "C" fn(u32, usize, u32, u8),
    pub program: unsafe extern "C" fn(u32, *const u8, usize),
    pub flush_cache: unsafe extern "C" fn(),
    pub enter_xip: unsafe extern "C" fn(),
}

/// Runs `job` with interrupts off. The other core is never started, and no DMA is used, so
/// nothing else reads the flash meanwhile.
pub(crate) fn with_routines<T>(job: impl FnOnce(&Routines) -> T) -> T {
    // SAFETY: the boot left 256 bytes of Thumb code there, which run from any address and
    // set fast reading up again.
    unsafe {
        let setup = (crate::XIP_SETUP as *const [u32; 64]).read_volatile();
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
