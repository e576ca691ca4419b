//! A clean Diamond case, taken as one record.

use wide::u8x16;

use super::{DiamondCase, SIDE};
use crate::judge::lexer::Spot;

/// A whole case with LF or CRLF ends and one-digit numbers. Anything else is left
/// to the grammar.
#[inline(always)]
pub fn record(input: &mut &[u8], at: &mut Spot) -> Option<DiamondCase> {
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

/// `Gem::from_letter(byte).is_some()` in five compares: B differs from R in one
/// bit, as G does from W.
#[inline(always)]
fn is_gem(bytes: u8x16) -> u8x16 {
    let is = |bytes: u8x16, letter| bytes.simd_eq(u8x16::splat(letter));
    let folded = bytes | u8x16::splat(0x10);
    is(folded, b'R') | is(folded, b'W') | is(bytes, b'O') | is(bytes, b'P') | is(bytes, b'Y')
}
