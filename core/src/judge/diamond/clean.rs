//! A clean Diamond case, taken as one record.

use wide::u8x16;

use super::{DiamondCase, SIDE};
use crate::diamond::Gem;
use crate::judge::lexer::Location;

/// A whole case with LF or CRLF ends and one-digit numbers. Anything else is left
/// to the grammar.
#[inline(always)]
pub(super) fn record(input: &mut &[u8], at: &mut Location) -> Option<DiamondCase> {
    let line = at.line.saturating_add(SIDE);
    let case = match input.get(SIDE)? {
        b'\n' => record_ending(input, b"\n", line)?,
        _ => record_ending(input, b"\r\n", line)?,
    };
    at.skip_lines(SIDE + 1);
    Some(case)
}

#[inline(always)]
fn record_ending(input: &mut &[u8], end: &[u8], line: usize) -> Option<DiamondCase> {
    let stride = SIDE + end.len();
    let (record, rest) = input.split_at_checked(SIDE * stride + 7 + end.len())?;
    let (board, last) = record.split_at(SIDE * stride);
    let word = |bytes: &[u8]| bytes.first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));

    let mut quarters = [u8x16::splat(0); 4];
    let mut are_gems = u8x16::splat(u8::MAX);
    for (quarter, lines) in quarters.iter_mut().zip(board.chunks_exact(2 * stride)) {
        let (upper, lower) = lines.split_at(stride);
        if upper[SIDE..] != *end || lower[SIDE..] != *end {
            return None;
        }
        *quarter = wide::bytemuck::cast(wide::u64x2::from_array([
            word(upper).to_le(),
            word(lower).to_le(),
        ]));
        are_gems &= is_gem(*quarter);
    }

    // What is left of "0 0 0 0" is the digits' values, with zeros between.
    let digits = (word(last) ^ u64::from_le_bytes(*b"0 0 0 0\0")) & u64::MAX >> 8;
    let over_nine = (digits + 0x0006_0006_0006_0006) | digits;
    let is_move = over_nine & 0xfff0_fff0_fff0_fff0 == 0 && last[7..] == *end;
    if !is_move || are_gems.to_bitmask() != 0xffff {
        return None;
    }
    *input = rest;
    let number = |i: u32| i32::from((digits >> (16 * i)) as u8);
    let numbers = [number(0), number(1), number(2), number(3)];
    Some(DiamondCase::new(wide::bytemuck::cast(quarters), numbers, line))
}

/// Two letters that differ only in this bit take one compare between them.
const FOLD: u8 = 0x10;

/// For each gem's letter, whether another is the same but for `FOLD`.
const HAS_TWIN: [bool; Gem::ALL.len()] = {
    let (mut table, mut i) = ([false; Gem::ALL.len()], 0);
    while i < table.len() * table.len() {
        let (a, b) = (i / table.len(), i % table.len());
        table[a] |= Gem::LETTERS[a] ^ Gem::LETTERS[b] == FOLD;
        i += 1;
    }
    table
};

/// `Gem::from_letter(byte).is_some()`, for each byte.
#[inline(always)]
fn is_gem(bytes: u8x16) -> u8x16 {
    let mut found = u8x16::splat(0);
    for (&letter, has_twin) in Gem::LETTERS.iter().zip(HAS_TWIN) {
        let fold = if has_twin { FOLD } else { 0 };
        found |= (bytes | u8x16::splat(fold)).simd_eq(u8x16::splat(letter | fold));
    }
    found
}
