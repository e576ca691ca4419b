//! Sets of cells as bits, for a board of any size.
//!
//! Cells are numbered in reading order, and bit `cell % 64` of word `cell / 64` stands for one.
//! A board of up to 64 cells has one word, so every loop and test of an index here compiles away.

use crate::Pos;

/// `COUNT` sets of cells, at most eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Masks<const ROWS: usize, const COLS: usize, const COUNT: usize> {
    /// The first word of each, which is all that a board of up to 64 cells has.
    first: [u64; COUNT],
    /// The other words, if there are any. An array's length cannot be computed from `ROWS` and
    /// `COLS`, so this has a byte for each cell, which is enough for eight masks.
    rest: Option<[[u8; COLS]; ROWS]>,
}

impl<const ROWS: usize, const COLS: usize, const COUNT: usize> Masks<ROWS, COLS, COUNT> {
    const WORDS: usize = (ROWS * COLS).div_ceil(64);

    #[inline]
    pub(super) const fn empty() -> Self {
        let rest = if Self::WORDS > 1 { Some([[0; COLS]; ROWS]) } else { None };
        Self { first: [0; COUNT], rest }
    }

    /// For a board of up to 64 cells.
    #[inline(always)]
    pub(super) const fn from_words(first: [u64; COUNT]) -> Self {
        Self { first, rest: None }
    }

    /// Sets each word of `mask` to `word(index)`.
    #[inline(always)]
    pub(super) fn fill(&mut self, mask: usize, word: impl Fn(usize) -> u64) {
        for index in 0..Self::WORDS {
            self.set_word(mask, index, word(index));
        }
    }

    /// A word before or after the board is 0.
    #[inline(always)]
    pub(super) fn word(&self, mask: usize, index: usize) -> u64 {
        match &self.rest {
            Some(rest) if (1..Self::WORDS).contains(&index) => {
                u64::from_ne_bytes(rest.as_flattened().as_chunks().0[(index - 1) * COUNT + mask])
            }
            _ if index == 0 => self.first[mask],
            _ => 0,
        }
    }

    #[inline(always)]
    fn set_word(&mut self, mask: usize, index: usize, word: u64) {
        match &mut self.rest {
            Some(rest) if (1..Self::WORDS).contains(&index) => {
                rest.as_flattened_mut().as_chunks_mut().0[(index - 1) * COUNT + mask] =
                    word.to_ne_bytes();
            }
            _ => self.first[mask] = word,
        }
    }

    /// Of the cells of word `index`, those that have a cell of `mask` so many rows `down` and
    /// columns to the `right`. A step over a side edge wraps to another row.
    #[inline(always)]
    pub(super) fn having(&self, index: usize, mask: usize, down: isize, right: isize) -> u64 {
        let step = down * COLS as isize + right;
        let (low, shift) = (index.wrapping_add_signed(step >> 6), step as u32 % 64);
        let high = self.word(mask, low.wrapping_add(1));
        self.word(mask, low) >> shift | high.unbounded_shl(64 - shift)
    }
}

/// One set of cells.
pub(super) type Cells<const ROWS: usize, const COLS: usize> = Masks<ROWS, COLS, 1>;

impl<const ROWS: usize, const COLS: usize> Cells<ROWS, COLS> {
    #[inline]
    pub(super) fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        let mut cells = Self::empty();
        cells.fill(0, word);
        cells
    }

    /// Of its cells in word `index`, those that have another so far `down` and to the `right`.
    #[cfg_attr(fast_paths, inline(always))]
    #[cfg_attr(not(fast_paths), inline(never))]
    pub(super) fn pairs(&self, index: usize, down: isize, right: isize) -> u64 {
        self.word(0, index) & self.having(index, 0, down, right) & with_column::<COLS>(index, right)
    }

    /// Adds a cell of the board, and tells whether it is new.
    pub(super) fn insert(&mut self, pos: Pos) -> bool {
        let cell = pos.row.wrapping_mul(COLS) + pos.col;
        let (word, bit) = (self.word(0, cell / 64), 1 << (cell % 64));
        self.set_word(0, cell / 64, word | bit);
        word & bit == 0
    }

    pub(super) fn is_empty(&self) -> bool {
        (0..Self::WORDS).all(|index| self.word(0, index) == 0)
    }

    /// Takes out the first cell.
    #[inline(never)]
    pub(super) fn pop(&mut self) -> Option<Pos> {
        let index = (0..Self::WORDS).find(|&index| self.word(0, index) != 0)?;
        let word = self.word(0, index);
        self.set_word(0, index, word & (word - 1));
        let cell = 64 * index + first_bit(word);
        Some(Pos::new(cell / COLS, cell % COLS))
    }

    pub(super) fn remove_all(&mut self, other: &Self) {
        for index in 0..Self::WORDS {
            self.set_word(0, index, self.word(0, index) & !other.word(0, index));
        }
    }

    /// In reading order.
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Pos> {
        let (mut index, mut word) = (0, self.first[0]);
        core::iter::from_fn(move || {
            while word == 0 {
                if Self::WORDS <= 1 || index + 1 == Self::WORDS {
                    return None;
                }
                index += 1;
                word = self.word(0, index);
            }
            let cell = index << 6 | first_bit(word);
            word &= word - 1;
            Some(Pos::new(cell / COLS, cell % COLS))
        })
    }
}

#[inline(always)]
const fn first_bit(word: u64) -> usize {
    if cfg!(fast_paths) {
        return word.trailing_zeros() as usize;
    }
    // A small chip has no instruction for this, and would count in both halves.
    let (half, skipped) = if word as u32 == 0 { (word >> 32, 32) } else { (word, 0) };
    skipped | (half as u32).trailing_zeros() as usize
}

/// Of the cells of word `index`, those that have a column so far to their `right`: -1 to 2.
#[inline(always)]
pub(super) fn with_column<const COLS: usize>(index: usize, right: isize) -> u64 {
    let every_row = const {
        let (mut bits, mut cell) = (1_u64, COLS);
        while 0 < cell && cell < 64 {
            (bits, cell) = (bits | 1 << cell, cell + COLS);
        }
        bits
    };
    let first_cell = |col: usize| (col + COLS - 64 * index % COLS) % COLS;
    let column = |col| every_row.unbounded_shl(first_cell(col) as u32);
    match right {
        -1 => !column(0),
        0 => !0,
        1 => !column(COLS - 1),
        _ => !column(COLS - 1) & !column(COLS.saturating_sub(2)),
    }
}

/// A mask for each of the `N` low bits of 64 bytes.
#[cfg(fast_paths)]
#[inline(always)]
pub(super) fn split<const N: usize>(bytes: &[u8; 64]) -> [u64; N] {
    let mut masks = [0; N];
    for (quarter, &bytes) in bytes.as_chunks::<16>().0.iter().enumerate() {
        let words: wide::u16x8 = wide::bytemuck::cast(bytes);
        for (bit, mask) in masks.iter_mut().enumerate() {
            let on_top: wide::u8x16 = wide::bytemuck::cast(words << (7 - bit as u32));
            *mask |= u64::from(on_top.to_bitmask()) << (16 * quarter);
        }
    }
    masks
}

/// The same, with no vectors.
#[cfg(not(fast_paths))]
#[inline(never)]
pub(super) fn split<const N: usize>(bytes: &[u8; 64]) -> [u64; N] {
    let mut masks = [[0; 8]; N];
    for (eighth, &bytes) in bytes.as_chunks().0.iter().enumerate() {
        let both = u64::from_le_bytes(bytes);
        let both = both as u32 | ((both >> 32) as u32) << 4;
        for (bit, mask) in masks.iter_mut().enumerate() {
            // The product's top byte collects one bit from each nibble.
            mask[eighth] = ((both >> bit & 0x1111_1111).wrapping_mul(0x0102_0408) >> 24) as u8;
        }
    }
    masks.map(u64::from_le_bytes)
}
