//! What earlier releases offered and we now do in a better way. It all keeps working.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use embedded_storage::nor_flash::NorFlash;
use gridfall_core::play::SAVE_LEN;

use crate::{Screen, Store, StoreError};

/// For a signature that can tell only of the driver's errors.
pub(crate) fn flash_error_only<E>(result: Result<(), StoreError<E>>) -> Result<(), E> {
    match result {
        Err(StoreError::Flash(error)) => Err(error),
        _ => Ok(()),
    }
}

impl<F: NorFlash> Store<F> {
    /// [`open_in`](Self::open_in), with the whole of the flash as its range.
    ///
    /// # Errors
    ///
    /// If a read fails.
    ///
    /// # Panics
    ///
    /// If the flash is less than two sectors and 2 KB.
    pub fn open(flash: F, take: &mut dyn FnMut(&[u8]) -> bool) -> Result<Self, F::Error> {
        let len = flash.capacity() / F::ERASE_SIZE * F::ERASE_SIZE;
        match Self::open_in(flash, 0..len as u32, take) {
            Ok(store) => Ok(store),
            Err(StoreError::Flash(error)) => Err(error),
            Err(_) => panic!("too little flash"),
        }
    }

    /// [`save`](Self::save), for what `save` gives.
    ///
    /// # Errors
    ///
    /// If the driver fails. It cannot tell of a flash that is worn out.
    pub fn write(&mut self, save: impl FnOnce() -> [u8; SAVE_LEN]) -> Result<(), F::Error> {
        flash_error_only(self.save(&save()))
    }
}

impl Screen {
    /// [`set_grid`](Self::set_grid), and then all of that page is drawn at once.
    ///
    /// # Errors
    ///
    /// The display's own.
    #[deprecated = "it keeps the keys waiting: use `set_grid`, and `draw`"]
    pub fn start_grid<D>(
        &mut self,
        display: &mut D,
        rows: usize,
        cols: usize,
    ) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        self.set_grid(rows, cols);
        while self.update(display, None)?.has_more {}
        Ok(())
    }
}
