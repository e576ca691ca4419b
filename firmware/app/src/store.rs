//! The store: a save to and from NOR flash, which may lose power at any moment.

use embedded_storage::nor_flash::NorFlash;
use gridfall_core::play::{Midend, SAVE_LEN};

/// A page of the Picos' flash.
const SLOT: u32 = 256;
/// A mark, a number and its complement. A cut write or erase errs only towards ones, so
/// it cannot turn one number into another. The save has a checksum of its own.
type Header = [[u8; 4]; 3];
const HEADER: usize = size_of::<Header>();
/// Erasing stalls a chip, so this much is kept blank for when it cannot be spared.
const RESERVE: u32 = 8 * SLOT;

const fn header(number: u32) -> Header {
    [*b"slot", number.to_le_bytes(), (!number).to_le_bytes()]
}

/// A ring of numbered slots over the whole of a flash `F`.
pub struct Store<F> {
    flash: F,
    /// The ring's bytes.
    len: u32,
    /// The next slot's offset and number.
    next: u32,
    number: u32,
    /// The bytes from there on that were erased since power-on. No others are trusted:
    /// after a cut, a bit may read as blank and not stay so.
    blank: u32,
}

impl<F: NorFlash> Store<F> {
    const SECTOR: u32 = {
        assert!(HEADER + SAVE_LEN <= SLOT as usize, "a save outgrew its slot");
        assert!(F::ERASE_SIZE.is_multiple_of(SLOT as usize), "a sector must hold whole slots");
        assert!(
            (SLOT as usize).is_multiple_of(F::WRITE_SIZE) && HEADER.is_multiple_of(F::READ_SIZE)
        );
        F::ERASE_SIZE as u32
    };

    /// Offers each save to `take`, the newest first, until it returns `true`.
    ///
    /// # Panics
    ///
    /// If the flash is less than two sectors and 2 KB.
    #[inline(never)]
    pub fn open(mut flash: F, take: &mut dyn FnMut(&[u8]) -> bool) -> Result<Self, F::Error> {
        let len = flash.capacity() as u32 / Self::SECTOR * Self::SECTOR;
        assert!(len >= 2 * Self::SECTOR + RESERVE, "too little flash");
        let (mut number, mut below, mut slot) = (0, u32::MAX, [0; SLOT as usize]);
        let next = loop {
            let mut newest = (0, 0);
            for offset in (0..len / SLOT).map(|index| index * SLOT) {
                let mut found = Header::default();
                flash.read(offset, found.as_flattened_mut())?;
                let own = u32::from_le_bytes(found[1]);
                if found == header(own) && (newest.0..below).contains(&own) {
                    newest = (own, offset);
                }
            }
            let (own @ 1.., offset) = newest else { break 0 };
            (number, below) = (number.max(own), own);
            flash.read(offset, &mut slot)?;
            if take(&slot[HEADER..][..SAVE_LEN]) {
                // Going on from here, and not from a later slot, keeps this save the longest.
                break (offset / Self::SECTOR + 1) * Self::SECTOR;
            }
        };
        let mut store = Self { flash, len, next: 0, number, blank: 0 };
        store.next = store.ahead(next);
        Ok(store)
    }

    /// Writes what `save` gives, unless no slot is blank. It never erases.
    pub fn write(&mut self, save: impl FnOnce() -> [u8; SAVE_LEN]) -> Result<(), F::Error> {
        if self.blank < SLOT { Ok(()) } else { self.fill_slot(&save()) }
    }

    // Not inlined, so that the slot is not on the stack while the save is made.
    #[inline(never)]
    fn fill_slot(&mut self, save: &[u8; SAVE_LEN]) -> Result<(), F::Error> {
        let mut slot = [0xff; SLOT as usize];
        self.number = self.number.wrapping_add(1);
        slot[..HEADER].copy_from_slice(header(self.number).as_flattened());
        slot[HEADER..][..SAVE_LEN].copy_from_slice(save);
        let offset = self.next;
        (self.next, self.blank) = (self.ahead(SLOT), self.blank - SLOT);
        self.flash.write(offset, &slot)
    }

    /// Whether few slots are blank. That is so from power-on.
    pub const fn wants_erasing(&self) -> bool {
        self.blank < RESERVE
    }

    /// Erases the oldest sector, if that is wanted.
    pub fn erase(&mut self) -> Result<(), F::Error> {
        if self.wants_erasing() {
            let start = self.ahead(self.blank);
            self.flash.erase(start, start + Self::SECTOR)?;
            self.blank += Self::SECTOR;
        }
        Ok(())
    }

    /// Saves any news, and tells whether to erase: at rest, unless a save is waiting.
    #[inline(never)]
    pub(crate) fn keep<const UNDO: usize, const ON_LEDS: bool>(
        &mut self,
        midend: &mut Midend<UNDO, ON_LEDS>,
    ) -> Result<bool, F::Error> {
        if midend.wants_saving() {
            self.write(|| midend.save())?;
        }
        Ok(self.wants_erasing() && (midend.wants_saving() || !midend.view().is_moving))
    }

    fn ahead(&self, bytes: u32) -> u32 {
        (self.next + bytes) % self.len
    }
}
