//! How cells are stored in bytes. Both layouts number them as the judge's text does.

use super::grid::{BORDER, EMPTY, STANDING};
use super::wave::Falling;
use crate::Direction;

/// How a [`ChainIn`](super::ChainIn) stores its cells: as [`Text`], or [`Packed`].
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
pub trait Coding: Sized {
    const CELLS_PER_BYTE: usize;
    const IS_TEXT: bool = Self::CELLS_PER_BYTE == 1;

    const STANDING: u8;
    const EMPTY: u8;
    const BORDER: u8;
    /// What a cell holds, within `wave::advance` only, once one or several have hit it.
    const HIT_ONCE: u8 = 3;
    const HIT_AGAIN: u8 = 4;

    /// The code for one that is not marked as tied. Bits beyond a cell's are ignored.
    fn fallen(falling: Falling) -> u8;

    fn get(bytes: &[u8], index: usize) -> Option<u8>;

    fn set(bytes: &mut [u8], index: usize, code: u8);

    /// Sets the cell if there is one and a domino stands there, and tells whether it did.
    fn set_if_standing(bytes: &mut [u8], index: usize, code: u8) -> bool;

    /// Sets every cell from `index` on.
    fn fill(bytes: &mut [u8], index: usize, code: u8);

    /// Sets cells from `index` on, while `text` has `X` and `.`, and returns how many.
    fn load(bytes: &mut [u8], index: usize, text: &[u8]) -> usize {
        load_singly::<Self>(bytes, index, text)
    }

    /// Fills `text` with the symbols of the cells from `index` on.
    fn read(bytes: &[u8], index: usize, text: &mut [u8]);
}

impl Coding for Text {
    const CELLS_PER_BYTE: usize = 1;
    const STANDING: u8 = STANDING;
    const EMPTY: u8 = EMPTY;
    const BORDER: u8 = BORDER;

    #[inline(always)]
    fn fallen(falling: Falling) -> u8 {
        falling.direction().letter()
    }

    #[inline(always)]
    fn get(bytes: &[u8], index: usize) -> Option<u8> {
        bytes.get(index).copied()
    }

    #[inline(always)]
    fn set(bytes: &mut [u8], index: usize, code: u8) {
        bytes[index] = code;
    }

    #[inline(always)]
    fn set_if_standing(bytes: &mut [u8], index: usize, code: u8) -> bool {
        let Some(cell @ &mut STANDING) = bytes.get_mut(index) else { return false };
        *cell = code;
        true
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
    /// Plus the direction. A queue entry so ends in its code, which spares working it out.
    const FALLEN: u8 = Falling::UNTIED as u8;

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
    fn fallen(falling: Falling) -> u8 {
        falling.0 as u8
    }

    #[inline(always)]
    fn get(bytes: &[u8], index: usize) -> Option<u8> {
        Some(bytes.get(index / 2)? >> Self::shift(index) & 15)
    }

    #[inline]
    fn set(bytes: &mut [u8], index: usize, code: u8) {
        let (byte, shift) = (&mut bytes[index / 2], Self::shift(index));
        *byte = *byte & !(15 << shift) | (code & 15) << shift;
    }

    /// It branches on the half, since a variable shift takes a register that a Cortex-M0 lacks.
    #[inline(always)]
    fn set_if_standing(bytes: &mut [u8], index: usize, code: u8) -> bool {
        let Some(byte) = bytes.get_mut(index / 2) else { return false };
        match index % 2 {
            0 if *byte & 15 == Self::STANDING => *byte |= code & 15,
            1 if *byte >> 4 == Self::STANDING => *byte |= code << 4,
            _ => return false,
        }
        true
    }

    fn fill(bytes: &mut [u8], index: usize, code: u8) {
        if index % 2 == 1 {
            Self::set(bytes, index, code);
        }
        bytes[index.div_ceil(2)..].fill(code << 4 | code);
    }

    fn load(bytes: &mut [u8], index: usize, text: &[u8]) -> usize {
        let mut len = index % 2;
        if len == 1 && load_singly::<Self>(bytes, index, &text[..text.len().min(1)]) == 0 {
            return 0;
        }
        len +=
            4 * load_fours(bytes[index.div_ceil(2)..].as_chunks_mut().0, text[len..].as_chunks().0);
        len + load_singly::<Self>(bytes, index + len, &text[len..])
    }

    fn read(bytes: &[u8], index: usize, mut text: &mut [u8]) {
        let symbol = |code: u8| Self::SYMBOLS[usize::from(code & 15)];
        if index % 2 == 1
            && let Some(first) = text.split_off_first_mut()
        {
            *first = symbol(bytes[index / 2] >> 4);
        }
        let (bytes, (pairs, odd)) = (&bytes[index.div_ceil(2)..], text.as_chunks_mut::<2>());
        for (pair, &byte) in pairs.iter_mut().zip(bytes) {
            (pair[0], pair[1]) = (symbol(byte), symbol(byte >> 4));
        }
        if let [last] = odd {
            *last = symbol(bytes[pairs.len()]);
        }
    }
}

#[inline(always)]
fn load_singly<L: Coding>(bytes: &mut [u8], index: usize, text: &[u8]) -> usize {
    for (len, &symbol) in text.iter().enumerate() {
        match symbol {
            STANDING => L::set(bytes, index + len, L::STANDING),
            EMPTY => L::set(bytes, index + len, L::EMPTY),
            _ => return len,
        }
    }
    text.len()
}

/// Packs `fours` into `pairs` while they are all cells, and returns how many.
#[inline(never)]
fn load_fours(pairs: &mut [[u8; 2]], fours: &[[u8; 4]]) -> usize {
    const ONES: u32 = 0x0101_0101;
    let mut len = 0;
    for (pair, &four) in pairs.iter_mut().zip(fours) {
        // Bit 1 of `X` and of `.` is its code. Text is sound if its codes give it back.
        let symbols = u32::from_le_bytes(four);
        let codes = symbols >> 1 & ONES;
        if symbols.wrapping_add(codes * u32::from(STANDING - EMPTY)) != ONES * u32::from(STANDING) {
            break;
        }
        let packed = codes | codes >> 4;
        *pair = [packed as u8, (packed >> 16) as u8];
        len += 1;
    }
    len
}
