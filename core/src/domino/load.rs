//! A grid filled in reading order, which is all that a parser may do to one.
//!
//! Nothing is cleared first. Until the last cell is loaded, or the rest is made
//! empty, the text still holds an earlier grid's bytes.

use super::grid::{BORDER, EMPTY, Grid, capacity};
use super::wave::Falling;
use super::{ChainIn, Error, Storage};
use crate::Pos;

impl<S: Storage + ?Sized> ChainIn<S> {
    /// The greatest [`capacity`] that fits as the storage is now.
    pub(crate) fn room(&self) -> usize {
        self.storage.parts().0.len()
    }

    #[inline(always)]
    pub(crate) fn start_loading(&mut self, rows: usize, cols: usize) -> Result<(), Error> {
        let len = capacity(rows.max(1), cols);
        if len as u64 > Falling::MAX_CELLS {
            return Err(Error::TooLarge);
        }
        if len > self.room() {
            self.storage.grow_bytes(len)?;
        }
        self.grid = Grid { rows, cols };
        self.storage.parts_mut().1.clear();
        Ok(())
    }

    /// `cell` is `EMPTY` or `STANDING`.
    #[inline]
    pub(crate) fn load_cell(&mut self, pos: Pos, cell: u8) {
        let (bytes, index) = (self.storage.parts_mut().0, self.grid.index(pos));
        // Unless the row ends here, the next cell overwrites the border.
        (bytes[index], bytes[index + 1]) = (cell, BORDER);
    }

    /// Makes every cell from `pos` on empty.
    pub(crate) fn load_empty_from(&mut self, pos: Pos) {
        let grid = self.grid;
        let text = self.text_and_queue().0;
        text[grid.index(pos)..].fill(EMPTY);
        text.iter_mut().rev().step_by(grid.stride()).for_each(|byte| *byte = BORDER);
    }
}
