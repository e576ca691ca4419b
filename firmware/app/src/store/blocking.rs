//! The store on flash whose driver blocks.

use core::ops::Range;
use core::pin::{Pin, pin};
use core::task::{Context, Poll, Waker};

use embedded_storage::nor_flash::{ErrorType, NorFlash};
use embedded_storage_async::nor_flash as awaited;

use super::slot::LONGEST_SLOT;
use super::{AsyncStore, StoreError, Taken};

/// Saves in a ring of numbered slots, in a range of a flash `F`. It reads back all that it
/// writes, and passes over sectors that are worn.
///
/// ```
/// use embedded_storage::nor_flash::NorFlash;
/// use gridfall_app::{Store, StoreError};
/// use gridfall_core::play::Midend;
///
/// fn load_and_save<F: NorFlash>(chip: F, games: &mut Midend) -> Result<(), StoreError<F::Error>> {
///     // The last 32 KB of 2 MB, which the program must stay out of.
///     let range = 0x1f_8000..0x20_0000;
///     let mut store = Store::open_in(chip, range, |save| games.load(save).is_ok())?;
///     store.save(&games.save())
/// }
/// ```
#[derive(Debug)]
pub struct Store<F>(AsyncStore<Blocking<F>>);

impl<F: NorFlash> Store<F> {
    /// Offers each whole save in `range` to `take`, the newest first, until it returns `true`
    /// or `Ok`. The store will erase and write that range, and nothing outside it.
    ///
    /// If a whole sector cannot be read, it may hold a newer save. `take` is then also offered
    /// [`UNREADABLE`](gridfall_core::save::UNREADABLE), so that a mid-end asks the player.
    ///
    /// # Errors
    ///
    /// If the range is unaligned, out of bounds or too small, or if none of it can be read.
    // This and `save` are not inlined, so that their buffers leave a small chip's stack.
    #[inline(never)]
    pub fn open_in<T: Taken>(
        flash: F,
        range: Range<u32>,
        take: impl FnMut(&[u8]) -> T,
    ) -> Result<Self, StoreError<F::Error>> {
        finish(pin!(AsyncStore::open_in(Blocking(flash), range, take))).map(Self)
    }

    /// Writes a save and reads it back. If no slot is blank, it erases a sector first.
    ///
    /// # Errors
    ///
    /// If no sector will take it, or it is too long. The last good save is kept, and the next
    /// call tries again.
    #[inline(never)]
    pub fn save(&mut self, save: &[u8]) -> Result<(), StoreError<F::Error>> {
        finish(pin!(self.0.save(save)))
    }

    /// Whether few slots are blank, so that [`erase`](Self::erase) would spare a later save
    /// the wait. It is never so before the first save.
    pub fn wants_erasing(&self) -> bool {
        self.0.wants_erasing()
    }

    /// Erases the oldest sector, if that is wanted.
    ///
    /// # Errors
    ///
    /// If the driver fails. That sector is then passed over.
    pub fn erase(&mut self) -> Result<(), F::Error> {
        finish(pin!(self.0.erase()))
    }

    /// Whether the next save needs no erase first.
    pub(crate) const fn has_room(&self) -> bool {
        self.0.ring.has_room_for(LONGEST_SLOT)
    }
}

/// Runs a job on [`Blocking`] flash, which never has to wait.
fn finish<T>(mut job: Pin<&mut impl Future<Output = T>>) -> T {
    loop {
        if let Poll::Ready(result) = job.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

#[derive(Debug)]
struct Blocking<F>(F);

impl<F: ErrorType> ErrorType for Blocking<F> {
    type Error = F::Error;
}

impl<F: NorFlash> awaited::ReadNorFlash for Blocking<F> {
    const READ_SIZE: usize = F::READ_SIZE;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), F::Error> {
        self.0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.capacity()
    }
}

impl<F: NorFlash> awaited::NorFlash for Blocking<F> {
    const WRITE_SIZE: usize = F::WRITE_SIZE;
    const ERASE_SIZE: usize = F::ERASE_SIZE;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), F::Error> {
        self.0.erase(from, to)
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), F::Error> {
        self.0.write(offset, bytes)
    }
}
