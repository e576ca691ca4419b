//! Recognisers of clean input that take whole lines and records. Each declines
//! what it does not know, which leaves it to the token-by-token grammar.
//!
//! The checks have no early exits so that they compile to vector compares.

use crate::domino::grid::{EMPTY, STANDING};

/// Bytes compared at once: every 64-bit target has vectors this wide.
const LANES: usize = 16;

pub type Letters = [[u8; 8]; 8];

/// What follows an LF or CRLF at the front of `input`.
#[inline]
pub fn line_end(input: &[u8]) -> Option<&[u8]> {
    match input {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// A number of one to four digits, and what follows it.
#[inline]
pub fn number(input: &[u8]) -> Option<(i32, &[u8])> {
    let digits = input.iter().take(4).take_while(|byte| byte.is_ascii_digit());
    let (value, len) = digits.fold((0, 0), |(n, len), &d| (n * 10 + i32::from(d - b'0'), len + 1));
    (len > 0).then_some((value, &input[len..]))
}

/// Two numbers with one space between, and what follows them.
#[inline]
pub fn two_numbers(input: &[u8]) -> Option<([i32; 2], &[u8])> {
    let (first, rest) = number(input)?;
    let (second, rest) = number(rest.strip_prefix(b" ")?)?;
    Some(([first, second], rest))
}

/// Copies `from` to `to`, which is as long, and tells whether all of it was cells.
#[inline]
pub fn copy_cells(from: &[u8], to: &mut [u8]) -> bool {
    to.copy_from_slice(from);
    from.iter().fold(true, |all, &byte| all & ((byte == EMPTY) | (byte == STANDING)))
}

/// A whole Diamond case whose lines all end with `end` and whose numbers are
/// single digits, and what follows it.
#[inline(always)]
pub fn diamond_record<'a>(input: &'a [u8], end: &[u8]) -> Option<(Letters, [i32; 4], &'a [u8])> {
    let stride = 8 + end.len();
    let (record, rest) = input.split_at_checked(8 * stride + 7 + end.len())?;
    let (board, last) = record.split_at(8 * stride);
    let mut letters = [[0; 8]; 8];
    let mut is_clean = last[7..] == *end;
    for (row, line) in letters.iter_mut().zip(board.chunks_exact(stride)) {
        row.copy_from_slice(&line[..8]);
        is_clean &= line[8..] == *end;
    }
    let mut lanes = [true; LANES];
    for chunk in letters.as_flattened().as_chunks::<LANES>().0 {
        for (lane, &byte) in lanes.iter_mut().zip(chunk) {
            *lane &= is_gem(byte);
        }
    }
    let numbers = [0, 2, 4, 6].map(|i| last[i].wrapping_sub(b'0'));
    is_clean &= lanes == [true; LANES];
    is_clean &= numbers.iter().all(|&n| n < 10) & ([last[1], last[3], last[5]] == *b"   ");
    is_clean.then_some((letters, numbers.map(i32::from), rest))
}

/// `Gem::from_letter(byte).is_some()` in four compares: B and R differ in one
/// bit, as do G and W, and P follows O.
#[inline(always)]
fn is_gem(byte: u8) -> bool {
    (byte | 0x10 == b'R') | (byte | 0x10 == b'W') | (byte.wrapping_sub(b'O') < 2) | (byte == b'Y')
}
