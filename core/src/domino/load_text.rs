//! `load`, many cells at a time: text is checked with vector compares and copied in.
//! It is only for a chain whose layout is text.

use wide::u8x16;

use super::grid::{BORDER, EMPTY, STANDING};
use super::{ChainIn, Layout, Storage};
use crate::Pos;

/// The most text that a grid may have to be checked in one go, a bit a byte.
const SMALL: usize = u128::BITS as usize;

/// For each width of row, the bits of the line ends.
static LINE_ENDS: [u128; SMALL] = {
    let (mut table, mut cols) = ([0; SMALL], 0);
    while cols < SMALL {
        let mut end = cols;
        while end < SMALL {
            table[cols] |= 1 << end;
            end += cols + 1;
        }
        cols += 1;
    }
    table
};

impl<S: Storage + ?Sized, L: Layout> ChainIn<S, L> {
    /// Loads all of a small grid, if `input` starts with its rows and an LF after each,
    /// and returns what follows. It reads `SMALL` bytes whatever the size, so that no
    /// branch depends on that.
    #[inline(always)]
    pub(crate) fn load_small_grid<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let (len, ends) = (self.grid.len(), *LINE_ENDS.get(self.grid.cols)?);
        let (unused, from) = (SMALL.checked_sub(len)?, input.first_chunk::<SMALL>()?);
        let (mut cells, mut borders) = (0, 0);
        for (i, &bytes) in from.as_chunks().0.iter().enumerate() {
            let bytes = u8x16::from_array(bytes);
            cells |= u128::from(is_cell(bytes).to_bitmask()) << (16 * i);
            borders |= u128::from(bytes.simd_eq(u8x16::splat(BORDER)).to_bitmask()) << (16 * i);
        }
        if !(cells & !ends | borders & ends) << unused != 0 {
            return None;
        }
        *self.storage.parts_mut().0.first_chunk_mut()? = *from;
        Some(&input[len..])
    }

    /// Loads `cells` into the row of `pos`, from there on. If they are not all cells it
    /// returns `false`, and that part of the row is still to be loaded.
    #[inline(always)]
    pub(crate) fn load_cells(&mut self, pos: Pos, cells: &[u8]) -> bool {
        let to = &mut self.storage.parts_mut().0[self.grid.index(pos)..][..=cells.len()];
        to[cells.len()] = BORDER;
        copy_cells(cells, &mut to[..cells.len()])
    }
}

#[inline(always)]
fn is_cell(bytes: u8x16) -> u8x16 {
    bytes.simd_eq(u8x16::splat(EMPTY)) | bytes.simd_eq(u8x16::splat(STANDING))
}

/// Copies `from` to `to`, which is as long, and tells whether all of it was cells.
#[inline(always)]
fn copy_cells(from: &[u8], to: &mut [u8]) -> bool {
    to.copy_from_slice(from);
    let Some(&last) = from.last_chunk() else {
        return from.iter().fold(true, |all, &byte| all & ((byte == EMPTY) | (byte == STANDING)));
    };
    let are_cells = |block: [u8; 64]| {
        let [a, b, c, d] = wide::bytemuck::cast(block);
        is_cell(a) & is_cell(b) & is_cell(c) & is_cell(d)
    };
    // The last block overlaps the one before, in place of a loop over the odd bytes.
    let all = from.as_chunks().0.iter().fold(are_cells(last), |all, &block| all & are_cells(block));
    all.to_bitmask() == 0xffff
}
