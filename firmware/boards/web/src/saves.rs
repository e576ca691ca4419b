//! The save's bytes, to and from `page/saves.js`.

use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_read,
};
use gridfall_app::{Handheld, Store};
use gridfall_core::play::Midend;
use gridfall_core::save::Error;

use crate::board;
use crate::page::{self, INPUT_LEN};

/// Loads the save that is the input or, once play has begun, merges it. Returns `false` if it is
/// damaged. The mid-end itself asks about one that is from a newer release.
#[unsafe(no_mangle)]
extern "C" fn load_save(is_at_start: bool) -> bool {
    let mut buffer = [0; INPUT_LEN];
    let save = page::input(&mut buffer);
    load(&mut board().handheld, save, is_at_start) != Err(Error::Damaged)
}

/// Nothing is stored, or the player has given up what is.
#[unsafe(no_mangle)]
extern "C" fn load_nothing() {
    let _ = board().handheld.merge(&<Midend>::new().save());
}

/// As `load_save`, for the newest save in the ring of sectors that is the input.
#[unsafe(no_mangle)]
extern "C" fn load_old_ring(is_at_start: bool) {
    let (handheld, mut buffer) = (&mut board().handheld, [0; INPUT_LEN]);
    let ring = page::input(&mut buffer);
    let range = 0..ring.len() as u32;
    // A ring that cannot be opened has no save to load, and nothing ever overwrites it.
    let _ = Store::open_in(OldRing(ring), range, |save| load(handheld, save, is_at_start));
}

/// Outputs the save, if it is time to store one.
#[unsafe(no_mangle)]
extern "C" fn take_save() {
    if let Some(save) = board().handheld.take_save() {
        page::output(&save);
    }
}

#[unsafe(no_mangle)]
extern "C" fn set_saving_failed(has_failed: bool) {
    board().handheld.set_saving_failed(has_failed);
}

fn load(handheld: &mut Handheld, save: &[u8], is_at_start: bool) -> Result<(), Error> {
    if is_at_start { handheld.restore(save) } else { handheld.merge(save) }
}

/// The image of a flash in which earlier releases of the page saved. It is only read.
struct OldRing<'a>(&'a [u8]);

impl ErrorType for OldRing<'_> {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for OldRing<'_> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl NorFlash for OldRing<'_> {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, _from: u32, _to: u32) -> Result<(), Self::Error> {
        Err(NorFlashErrorKind::Other)
    }

    fn write(&mut self, _offset: u32, _bytes: &[u8]) -> Result<(), Self::Error> {
        Err(NorFlashErrorKind::Other)
    }
}
