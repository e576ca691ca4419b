//! How cells are kept in bytes. Both layouts number them as the judge's text does.

use super::grid::{BORDER, EMPTY, STANDING};
use crate::Direction;

/// How a [`ChainIn`](super::ChainIn) keeps its cells: as [`Text`], or [`Packed`].
/// Only this crate implements it.
pub trait Layout: Coding {}

/// The [`Layout`] of a [`Chain`](super::Chain): a byte a cell, which is the judge's text.
#[derive(Clone, Copy, Debug)]
pub enum Text {}

/// The [`Layout`] of a [`PackedChain`](super::PackedChain): four bits a cell.
#[derive(Clone, Copy, Debug)]
pub enum Packed {}

impl Layout for Text {}
impl Layout for Packed {}

/// A code for each thing that a cell may hold, and where a cell's code is.
pub trait Coding {
    const CELLS_PER_BYTE: usize;
    const IS_TEXT: bool = Self::CELLS_PER_BYTE == 1;

    const STANDING: u8;
    const EMPTY: u8;
    const BORDER: u8;
    /// What a cell holds, within `wave::advance` only, once one or several have hit it.
    const HIT_ONCE: u8 = 3;
    const HIT_AGAIN: u8 = 4;

    fn fallen(direction: Direction) -> u8;

    fn get(bytes: &[u8], index: usize) -> Option<u8>;

    fn set(bytes: &mut [u8], index: usize, code: u8);

    /// `set`, where a domino stands.
    #[inline(always)]
    fn set_standing_to(bytes: &mut [u8], index: usize, code: u8) {
        Self::set(bytes, index, code);
    }

    /// Sets every cell from `index` on.
    fn fill(bytes: &mut [u8], index: usize, code: u8);

    /// Sets cells from `index` on, while `text` has `X` and `.`, and returns how many.
    fn load(bytes: &mut [u8], index: usize, text: &[u8]) -> usize {
        let codes = text.iter().map_while(|&symbol| Self::code(symbol));
        (index..).zip(codes).map(|(index, code)| Self::set(bytes, index, code)).count()
    }

    /// Fills `text` with the symbols of the cells from `index` on.
    fn read(bytes: &[u8], index: usize, text: &mut [u8]);

    /// The code for a symbol of the judge's input.
    #[inline(always)]
    fn code(symbol: u8) -> Option<u8> {
        match symbol {
            STANDING => Some(Self::STANDING),
            EMPTY => Some(Self::EMPTY),
            _ => None,
        }
    }
}

impl Coding for Text {
    const CELLS_PER_BYTE: usize = 1;
    const STANDING: u8 = STANDING;
    const EMPTY: u8 = EMPTY;
    const BORDER: u8 = BORDER;

    #[inline(always)]
    fn fallen(direction: Direction) -> u8 {
        direction.letter()
    }

    #[inline(always)]
    fn get(bytes: &[u8], index: usize) -> Option<u8> {
        bytes.get(index).copied()
    }

    #[inline(always)]
    fn set(bytes: &mut [u8], index: usize, code: u8) {
        bytes[index] = code;
    }

    #[inline]
    fn fill(bytes: &mut [u8], index: usize, code: u8) {
        bytes[index..].fill(code);
    }

    #[inline]
    fn read(bytes: &[u8], index: usize, text: &mut [u8]) {
        text.copy_from_slice(&bytes[index..][..text.len()]);
    }
}

impl Packed {
    const FALLEN: u8 = 8;

    /// By code.
    const SYMBOLS: &[u8; 16] = &{
        let mut table = [0; 16];
        table[Self::STANDING as usize] = STANDING;
        table[Self::EMPTY as usize] = EMPTY;
        table[Self::BORDER as usize] = BORDER;
        table.split_at_mut(Self::FALLEN as usize).1.copy_from_slice(Direction::LETTERS);
        table
    };

    /// An even cell has the low half of its byte.
    #[inline(always)]
    const fn shift(index: usize) -> usize {
        index % 2 * 4
    }
}

impl Coding for Packed {
    const CELLS_PER_BYTE: usize = 2;
    /// Zero is the cheapest code to test for, and to write over.
    const STANDING: u8 = 0;
    const EMPTY: u8 = 1;
    const BORDER: u8 = 2;

    #[inline(always)]
    fn fallen(direction: Direction) -> u8 {
        Self::FALLEN | direction as u8
    }

    #[inline(always)]
    fn get(bytes: &[u8], index: usize) -> Option<u8> {
        Some(bytes.get(index / 2)? >> Self::shift(index) & 15)
    }

    #[inline]
    fn set(bytes: &mut [u8], index: usize, code: u8) {
        bytes[index / 2] &= !(15 << Self::shift(index));
        Self::set_standing_to(bytes, index, code);
    }

    #[inline(always)]
    fn set_standing_to(bytes: &mut [u8], index: usize, code: u8) {
        bytes[index / 2] |= code << Self::shift(index);
    }

    fn fill(bytes: &mut [u8], index: usize, code: u8) {
        if index % 2 == 1 {
            Self::set(bytes, index, code);
        }
        bytes[index.div_ceil(2)..].fill(code << 4 | code);
    }

    fn load(bytes: &mut [u8], index: usize, text: &[u8]) -> usize {
        let mut len = 0;
        while let Some(code) = text.get(len).and_then(|&symbol| Self::code(symbol)) {
            Self::set(bytes, index + len, code);
            len += 1;
            if (index + len).is_multiple_of(2) {
                len += 2 * load_pairs(&mut bytes[(index + len) / 2..], text[len..].as_chunks().0);
            }
        }
        len
    }

    fn read(bytes: &[u8], index: usize, mut text: &mut [u8]) {
        let symbols = |byte: u8| [byte & 15, byte >> 4].map(|code| Self::SYMBOLS[code as usize]);
        if index % 2 == 1
            && let Some(first) = text.split_off_first_mut()
        {
            *first = symbols(bytes[index / 2])[1];
        }
        let (bytes, (pairs, odd)) = (&bytes[index.div_ceil(2)..], text.as_chunks_mut());
        for (pair, &byte) in pairs.iter_mut().zip(bytes) {
            *pair = symbols(byte);
        }
        if let [last] = odd {
            *last = symbols(bytes[pairs.len()])[0];
        }
    }
}

/// Packs `pairs` into `bytes` while they are cells, and returns how many.
#[inline(never)]
fn load_pairs(bytes: &mut [u8], pairs: &[[u8; 2]]) -> usize {
    let mut len = 0;
    for (byte, &[low, high]) in bytes.iter_mut().zip(pairs) {
        let Some(low) = Packed::code(low) else { break };
        let Some(high) = Packed::code(high) else { break };
        *byte = low | high << 4;
        len += 1;
    }
    len
}
