//! The store: a save to and from NOR flash, which wears out and may lose power at any moment.
//!
//! It is written once, for flash that is awaited. `blocking.rs` runs it on the other kind.

mod blocking;
mod error;
mod ring;
mod search;
mod slot;

use core::ops::Range;

pub use blocking::Store;
use embedded_storage_async::nor_flash::NorFlash;
pub use error::StoreError;
use gridfall_core::play::SAVE_LEN;
use gridfall_core::save;
use ring::Ring;
use search::Search;
use slot::{HEADER_LEN, LONGEST_SLOT, PAGE, Words, header, slot_len};

/// A slot is compared in pieces of this size, to spare the stack.
const PIECE: usize = 32;

/// What a store's `take` returns, to say whether it has taken the save that it was offered.
pub trait Taken {
    /// If it has not, the store offers it an older one.
    fn is_taken(&self) -> bool;
}

impl Taken for bool {
    fn is_taken(&self) -> bool {
        *self
    }
}

impl Taken for Result<(), save::Error> {
    fn is_taken(&self) -> bool {
        self.is_ok()
    }
}

/// A [`Store`] on flash that is awaited, so that keys can be read meanwhile.
/// [The crate](crate#with-an-executor) has an example.
#[derive(Debug)]
pub struct AsyncStore<F> {
    flash: F,
    ring: Ring,
    /// That of the next slot.
    number: u32,
    /// Not before the first save, so that an idle power-on wears nothing, and not after a
    /// failure, until a save has succeeded.
    may_erase_ahead: bool,
    /// Whether the last save failed.
    has_failed: bool,
}

impl<F: NorFlash> AsyncStore<F> {
    /// The least that is erased at once: the flash's own sector, or two if one cannot hold a slot.
    const LEAST_SECTOR: u32 = {
        assert!(F::ERASE_SIZE.is_multiple_of(PAGE as usize), "a sector must hold whole pages");
        assert!((PAGE as usize).is_multiple_of(F::WRITE_SIZE), "a page must be whole writes");
        assert!(4usize.is_multiple_of(F::READ_SIZE), "the flash must read single words");
        LONGEST_SLOT.next_multiple_of(F::ERASE_SIZE as u32)
    };

    /// As [`Store::open_in`].
    ///
    /// # Errors
    ///
    /// If the range is unaligned, out of bounds or too small, or if none of it can be read.
    pub async fn open_in<T: Taken>(
        mut flash: F,
        range: Range<u32>,
        mut take: impl FnMut(&[u8]) -> T,
    ) -> Result<Self, StoreError<F::Error>> {
        let is_aligned = |offset: u32| (offset as usize).is_multiple_of(F::ERASE_SIZE);
        if !is_aligned(range.start) || !is_aligned(range.end) {
            return Err(StoreError::Unaligned);
        } else if range.end as usize > flash.capacity() {
            return Err(StoreError::OutOfBounds);
        } else if range.end.saturating_sub(range.start) < 2 * Self::LEAST_SECTOR {
            return Err(StoreError::TooSmall);
        }
        // A sector holds the longest save twice, if the range has room for two such sectors.
        let roomy = (2 * LONGEST_SLOT).next_multiple_of(F::ERASE_SIZE as u32);
        let sector = if range.len() as u32 >= 2 * roomy { roomy } else { Self::LEAST_SECTOR };
        let mut ring = Ring::new(range.clone(), sector);
        let search = Search::new(&mut flash, range, &mut ring);
        let number =
            search.run(&mut |save| take(save).is_taken()).await.map_err(StoreError::Flash)?;
        Ok(Self { flash, ring, number, may_erase_ahead: false, has_failed: false })
    }

    /// As [`Store::save`].
    ///
    /// # Errors
    ///
    /// If no sector will take it, or it is too long.
    pub async fn save(&mut self, save: &[u8]) -> Result<(), StoreError<F::Error>> {
        if save.len() > SAVE_LEN || 2 * slot_len(save.len()) > self.ring.sector_len() {
            return Err(StoreError::TooLong);
        }
        let result = self.save_somewhere(save).await;
        self.has_failed = result.is_err();
        self.may_erase_ahead = result.is_ok();
        result
    }

    /// As [`Store::wants_erasing`].
    pub fn wants_erasing(&self) -> bool {
        self.may_erase_ahead && self.ring.wants_erasing()
    }

    /// As [`Store::erase`].
    ///
    /// # Errors
    ///
    /// If the driver fails. That sector is then passed over.
    pub async fn erase(&mut self) -> Result<(), F::Error> {
        if !self.wants_erasing() {
            return Ok(());
        }
        let result = self.erase_oldest().await;
        self.may_erase_ahead = result.is_ok();
        result
    }

    /// Tries the blank slots, and then each sector that can be erased.
    async fn save_somewhere(&mut self, save: &[u8]) -> Result<(), StoreError<F::Error>> {
        let mut error = StoreError::WornOut;
        let mut erases_left = self.ring.sector_count();
        loop {
            while let Some(offset) = self.ring.take_slot(slot_len(save.len())) {
                match self.fill(offset, save).await {
                    // A power-on cannot tell a sector's only save from one that was torn, and
                    // might trust it and erase the save before. So that one is written twice.
                    Ok(true) if self.ring.starts_sector(offset) => {}
                    Ok(true) => {
                        self.ring.protect(offset);
                        return Ok(());
                    }
                    Ok(false) => self.ring.give_up_sector(),
                    Err(cause) => {
                        error = StoreError::Flash(cause);
                        self.ring.give_up_sector();
                    }
                }
            }
            if erases_left == 0 {
                return Err(error);
            }
            erases_left -= 1;
            match self.erase_oldest().await {
                // A flash that is worn out must not stall every move for a whole round of erases.
                Ok(()) if self.has_failed => erases_left = 0,
                Ok(()) => {}
                Err(cause) => error = StoreError::Flash(cause),
            }
        }
    }

    async fn erase_oldest(&mut self) -> Result<(), F::Error> {
        if let Some(sector) = self.ring.sector_to_erase() {
            self.ring.move_past(sector);
            self.flash.erase(sector, sector + self.ring.sector_len()).await?;
            self.ring.add_blank(sector);
        }
        Ok(())
    }

    /// Tells whether each page of the slot was blank, and then read back as it was written.
    async fn fill(&mut self, offset: u32, save: &[u8]) -> Result<bool, F::Error> {
        let header = header(self.number, save.len());
        self.number = self.number.wrapping_add(1);
        let mut bytes = header.as_flattened().iter().chain(save);
        for start in (0..HEADER_LEN + save.len()).step_by(PAGE as usize) {
            let (offset, mut page) = (offset + start as u32, Words([0xff; PAGE as usize]));
            let page = &mut page.0;
            if !self.holds(offset, page).await? {
                return Ok(false);
            }
            for (place, &byte) in page.iter_mut().zip(&mut bytes) {
                *place = byte;
            }
            self.flash.write(offset, page).await?;
            if !self.holds(offset, page).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    async fn holds(&mut self, mut offset: u32, expected: &[u8]) -> Result<bool, F::Error> {
        for piece in expected.chunks(PIECE) {
            let mut found = Words([0; PIECE]);
            self.flash.read(offset, &mut found.0).await?;
            if found.0 != piece {
                return Ok(false);
            }
            offset += PIECE as u32;
        }
        Ok(true)
    }
}
