//! A grid filled in reading order, which is all that a parser may do to one.
//!
//! Nothing is cleared first. Until the last cell is loaded, or the rest is made
//! empty, the text still holds an earlier grid's bytes.

use super::grid::{Extent, capacity};
use super::wave::Falling;
use super::{ChainIn, Error, Layout, Queue, Storage};
use crate::Pos;

impl<S: Storage + ?Sized, L: Layout> ChainIn<S, L> {
    /// The greatest [`capacity`] that fits as the storage is now.
    pub(crate) fn room(&self) -> usize {
        self.storage.parts().0.len().saturating_mul(L::CELLS_PER_BYTE)
    }

    #[inline(always)]
    pub(crate) fn start_loading(&mut self, rows: usize, cols: usize) -> Result<(), Error> {
        let len = capacity(rows.max(1), cols);
        if len as u64 > Falling::MAX_CELLS {
            return Err(Error::TooLarge);
        }
        if len > self.room() {
            self.storage.grow_bytes(len.div_ceil(L::CELLS_PER_BYTE))?;
        }
        self.grid = Extent { rows, cols };
        self.storage.parts_mut().1.clear();
        if !L::IS_TEXT {
            // Half of the last byte may lie below the grid, where no domino must seem to stand.
            let len = self.grid.len();
            L::fill(self.bytes_and_queue().0, len, L::BORDER);
        }
        Ok(())
    }

    /// Loads the `X` and `.` at the front of `text`, as far as the end of the row of `pos`.
    /// Returns how many.
    #[inline]
    pub(crate) fn load(&mut self, pos: Pos, text: &[u8]) -> usize {
        let (bytes, index) = (self.storage.parts_mut().0, self.grid.index(pos));
        let len = L::load(bytes, index, &text[..text.len().min(self.grid.cols - pos.col)]);
        // Unless the row ends here, the next cell overwrites the border.
        L::set(bytes, index + len, L::BORDER);
        len
    }

    /// Makes every cell from `pos` on empty.
    pub(crate) fn load_empty_from(&mut self, pos: Pos) {
        let (grid, bytes) = (self.grid, self.bytes_and_queue().0);
        L::fill(bytes, grid.index(pos), L::EMPTY);
        for row in pos.row..grid.rows {
            L::set(bytes, grid.index(Pos::new(row, grid.cols)), L::BORDER);
        }
    }
}
