//! How a grid's cells are numbered.
//!
//! The cells are the judge's text, each row followed by `\n`. That byte is the
//! left and right border, and the slice's bounds are the top and bottom. So a
//! neighbour is one addition away, and an answer needs no conversion.

use super::Error;
use crate::Pos;

pub(crate) const EMPTY: u8 = b'.';
pub(crate) const STANDING: u8 = b'X';
pub(super) const BORDER: u8 = b'\n';

/// The `CELLS` that a [`Chain`](super::Chain) needs for a grid of this shape:
/// one byte a cell, and one more a row.
pub const fn capacity(rows: usize, cols: usize) -> usize {
    rows.saturating_mul(cols.saturating_add(1))
}

/// The `BYTES` that a [`PackedChain`](super::PackedChain) needs: half of [`capacity`].
pub const fn packed_capacity(rows: usize, cols: usize) -> usize {
    capacity(rows, cols).div_ceil(2)
}

#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub rows: usize,
    pub cols: usize,
}

impl Extent {
    #[inline]
    pub(super) const fn stride(self) -> usize {
        self.cols + 1
    }

    /// How many bytes the text has.
    #[inline]
    pub(super) const fn len(self) -> usize {
        self.rows * self.stride()
    }

    /// For a `pos` on the grid or its border.
    #[inline]
    pub(super) const fn index(self, pos: Pos) -> usize {
        pos.row * self.stride() + pos.col
    }

    #[inline]
    pub(super) const fn checked_index(self, pos: Pos) -> Result<usize, Error> {
        if pos.row < self.rows && pos.col < self.cols {
            Ok(self.index(pos))
        } else {
            Err(Error::OffGrid(pos))
        }
    }

    #[inline]
    pub(super) const fn pos(self, index: usize) -> Pos {
        Pos::new(index / self.stride(), index % self.stride())
    }
}
