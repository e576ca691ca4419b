//! The store: a save to and from NOR flash, which wears out and may lose power at any moment.
//!
//! It is written once, for flash that is awaited. `blocking.rs` runs it on the other kind.

mod blocking;
mod error;
mod ring;

use core::ops::Range;

pub use blocking::Store;
use embedded_storage_async::nor_flash::NorFlash;
pub use error::StoreError;
use gridfall_core::play::SAVE_LEN;
use ring::{RESERVE, Ring, SLOT};

/// A mark, a number and its complement. A cut write or erase errs only towards ones, so
/// it cannot turn one number into another. The save has a checksum of its own.
type Header = [[u8; 4]; 3];
const HEADER: usize = size_of::<Header>();
/// A slot is compared in pieces of this size, to spare the stack.
const PIECE: usize = 32;
/// A save goes on in another sector after an error from the driver, but not after a second.
const MOST_FAULTS: u32 = 2;

const fn header(number: u32) -> Header {
    [*b"slot", number.to_le_bytes(), (!number).to_le_bytes()]
}

/// A slot whose header is whole.
#[derive(Clone, Copy)]
struct Found {
    number: u32,
    offset: u32,
}

/// A [`Store`] on flash that is awaited, so that keys can be read meanwhile.
/// [The crate](crate#with-an-executor) has an example.
#[derive(Debug)]
pub struct AsyncStore<F> {
    flash: F,
    ring: Ring,
    /// The highest that any slot has.
    number: u32,
    /// Nothing is erased ahead while a newer release's saves may be there and the player
    /// has done nothing.
    is_holding_back: bool,
    failed_erases_in_a_row: u32,
    is_worn_out: bool,
}

impl<F: NorFlash> AsyncStore<F> {
    const SECTOR: u32 = {
        assert!(HEADER + SAVE_LEN <= SLOT as usize, "a save outgrew its slot");
        assert!(F::ERASE_SIZE.is_multiple_of(SLOT as usize), "a sector must hold whole slots");
        assert!((SLOT as usize).is_multiple_of(F::WRITE_SIZE), "a slot must be whole writes");
        assert!(4usize.is_multiple_of(F::READ_SIZE), "the flash must read single words");
        F::ERASE_SIZE as u32
    };

    /// As [`Store::open_in`].
    ///
    /// # Errors
    ///
    /// If the range is unaligned, out of bounds or too small, or if a read fails.
    pub async fn open_in(
        mut flash: F,
        range: Range<u32>,
        mut take: impl FnMut(&[u8]) -> bool,
    ) -> Result<Self, StoreError<F::Error>> {
        if !range.start.is_multiple_of(Self::SECTOR) || !range.end.is_multiple_of(Self::SECTOR) {
            return Err(StoreError::Unaligned);
        } else if range.end as usize > flash.capacity() {
            return Err(StoreError::OutOfBounds);
        } else if range.end.saturating_sub(range.start) < 2 * Self::SECTOR + RESERVE * SLOT {
            return Err(StoreError::TooSmall);
        }

        let newest = newest_below(&mut flash, &range, u32::MAX).await?;
        let mut candidate = newest;
        while let Some(Found { number, offset }) = candidate {
            let mut slot = [0; SLOT as usize];
            flash.read(offset, &mut slot).await.map_err(StoreError::Flash)?;
            if take(&slot[HEADER..][..SAVE_LEN]) {
                break;
            }
            candidate = newest_below(&mut flash, &range, number).await?;
        }

        let [newest_slot, taken_slot] = [newest, candidate].map(|found| Some(found?.offset));
        let ring = Ring::new(range, Self::SECTOR, newest_slot, taken_slot);
        Ok(Self {
            flash,
            number: newest.map_or(0, |found| found.number),
            is_holding_back: ring.has_passed_over(),
            ring,
            failed_erases_in_a_row: 0,
            is_worn_out: false,
        })
    }

    /// As [`Store::save`].
    ///
    /// # Errors
    ///
    /// If the flash is worn out, or its driver fails twice.
    pub async fn save(&mut self, save: &[u8; SAVE_LEN]) -> Result<(), StoreError<F::Error>> {
        self.is_holding_back = false;
        let mut faults = 0;
        for _ in 0..self.ring.slot_count() {
            if self.is_worn_out {
                break;
            }
            match self.try_next_slot(save).await {
                Ok(true) => return Ok(()),
                Ok(false) => {}
                Err(error) => {
                    faults += 1;
                    if faults == MOST_FAULTS {
                        return Err(StoreError::Flash(error));
                    }
                }
            }
        }
        self.is_worn_out = true;
        Err(StoreError::WornOut)
    }

    /// As [`Store::wants_erasing`].
    pub const fn wants_erasing(&self) -> bool {
        !self.is_holding_back && !self.is_worn_out && self.ring.wants_erasing()
    }

    /// As [`Store::erase`].
    ///
    /// # Errors
    ///
    /// If the driver fails. That sector is then passed over.
    pub async fn erase(&mut self) -> Result<(), F::Error> {
        let Some(sector) = self.ring.sector_to_erase().filter(|_| self.wants_erasing()) else {
            return Ok(());
        };
        self.ring.move_past(sector);
        let erased = self.flash.erase(sector, sector + Self::SECTOR).await;
        if erased.is_ok() {
            self.ring.add_blank(sector);
            self.failed_erases_in_a_row = 0;
        } else {
            self.failed_erases_in_a_row += 1;
            self.is_worn_out = self.failed_erases_in_a_row >= self.ring.sector_count();
        }
        erased
    }

    /// Tells whether the slot now holds the save.
    async fn try_next_slot(&mut self, save: &[u8; SAVE_LEN]) -> Result<bool, F::Error> {
        if !self.ring.has_blank() {
            self.erase().await?;
        }
        let Some(offset) = self.ring.take_slot() else { return Ok(false) };
        let filled = self.fill(offset, save).await;
        match filled {
            Ok(true) => self.ring.keep(offset),
            Ok(false) => {}
            Err(_) => self.ring.give_up_sector(offset),
        }
        filled
    }

    /// Tells whether the slot was blank, and then read back as it was written.
    async fn fill(&mut self, offset: u32, save: &[u8; SAVE_LEN]) -> Result<bool, F::Error> {
        let mut slot = [0xff; SLOT as usize];
        if !self.holds(offset, &slot).await? {
            return Ok(false);
        }
        self.number = self.number.wrapping_add(1);
        slot[..HEADER].copy_from_slice(header(self.number).as_flattened());
        slot[HEADER..][..SAVE_LEN].copy_from_slice(save);
        self.flash.write(offset, &slot).await?;
        self.holds(offset, &slot).await
    }

    async fn holds(&mut self, mut offset: u32, expected: &[u8]) -> Result<bool, F::Error> {
        for piece in expected.chunks(PIECE) {
            let mut found = [0; PIECE];
            self.flash.read(offset, &mut found).await?;
            if found != piece {
                return Ok(false);
            }
            offset += PIECE as u32;
        }
        Ok(true)
    }
}

/// The slot with the highest number under `limit`.
async fn newest_below<F: NorFlash>(
    flash: &mut F,
    range: &Range<u32>,
    limit: u32,
) -> Result<Option<Found>, StoreError<F::Error>> {
    let mut newest: Option<Found> = None;
    for offset in range.clone().step_by(SLOT as usize) {
        let mut found = Header::default();
        flash.read(offset, found.as_flattened_mut()).await.map_err(StoreError::Flash)?;
        let number = u32::from_le_bytes(found[1]);
        let is_newer = newest.is_none_or(|newest| number > newest.number);
        if found == header(number) && number < limit && is_newer {
            newest = Some(Found { number, offset });
        }
    }
    Ok(newest)
}
