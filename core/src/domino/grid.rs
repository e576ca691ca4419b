//! Fixed-capacity storage with a shape chosen at run time.
//!
//! The cells are the judge's text, each row followed by `\n`. That byte is the
//! left and right border, and the slice's bounds are the top and bottom. So a
//! neighbour is one addition away, and an answer needs no conversion.

use super::Error;
use crate::Pos;

pub(crate) const EMPTY: u8 = b'.';
pub(crate) const STANDING: u8 = b'X';
pub(crate) const BORDER: u8 = b'\n';

/// The `CELLS` that a [`Chain`](super::Chain) needs for a grid of this shape:
/// one byte a cell, and one more a row.
pub const fn capacity(rows: usize, cols: usize) -> usize {
    rows.saturating_mul(cols.saturating_add(1))
}

pub(crate) struct Grid<const CELLS: usize> {
    rows: usize,
    cols: usize,
    bytes: [u8; CELLS],
}

impl<const CELLS: usize> Grid<CELLS> {
    pub const fn new() -> Self {
        Self { rows: 0, cols: 0, bytes: [0; CELLS] }
    }

    /// Takes a new shape and leaves the bytes as they are, for the caller to fill.
    pub fn reshape(&mut self, rows: usize, cols: usize) -> Result<(), Error> {
        if capacity(rows.max(1), cols) > CELLS {
            return Err(Error::TooLarge);
        }
        (self.rows, self.cols) = (rows, cols);
        Ok(())
    }

    /// Makes every cell from the byte at `start` on empty.
    pub fn clear_from(&mut self, start: usize) {
        let stride = self.stride();
        let text = self.text_mut();
        text[start..].fill(EMPTY);
        text.iter_mut().rev().step_by(stride).for_each(|byte| *byte = BORDER);
    }

    pub const fn rows(&self) -> usize {
        self.rows
    }

    pub const fn cols(&self) -> usize {
        self.cols
    }

    pub const fn stride(&self) -> usize {
        self.cols + 1
    }

    pub fn index(&self, pos: Pos) -> Result<usize, Error> {
        if pos.row < self.rows && pos.col < self.cols {
            Ok(pos.row * self.stride() + pos.col)
        } else {
            Err(Error::OffGrid(pos))
        }
    }

    pub fn pos(&self, index: usize) -> Pos {
        Pos::new(index / self.stride(), index % self.stride())
    }

    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.rows * self.stride()]
    }

    /// The text, and the unused bytes after it.
    #[cfg(target_pointer_width = "64")]
    pub fn storage(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    pub fn text_mut(&mut self) -> &mut [u8] {
        let len = self.rows * self.stride();
        &mut self.bytes[..len]
    }
}
