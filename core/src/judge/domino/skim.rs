//! Clean DomiNo Grid input, taken a line or a small grid at a time. Each step
//! declines what it does not know, which leaves that to the grammar.

use wide::u8x16;

use super::{Domino, DominoCase, Part};
use crate::domino::grid::{BORDER, EMPTY, STANDING};
use crate::judge::lexer::Spot;
use crate::{Direction, Pos};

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

impl<const CELLS: usize, const QUEUE: usize> Domino<'_, CELLS, QUEUE> {
    #[inline(always)]
    pub(super) fn skim_lines(&mut self, input: &mut &[u8], at: &mut Spot) -> Option<DominoCase> {
        if !self.fields.is_empty() {
            return None;
        }
        if self.part == Part::Size {
            self.skim_size(input, at)?;
            self.skim_small_grid(input, at);
        }
        if let Part::Rows(next) = self.part {
            self.skim_rows(input, at, next);
        }
        if self.part == Part::Push { self.skim_push(input, at) } else { None }
    }

    #[inline(always)]
    fn skim_size(&mut self, input: &mut &[u8], at: &mut Spot) -> Option<()> {
        let ([rows, cols], rest) = two_numbers(input)?;
        let rest = line_end(rest)?;
        (self.fields.values[0], self.fields.values[1]) = (rows, cols);
        self.apply_size(at.line).ok()?;
        *input = rest;
        at.skip_lines(1);
        Some(())
    }

    /// Takes `SMALL` bytes whatever the size, so that no branch depends on it.
    #[inline(always)]
    fn skim_small_grid(&mut self, input: &mut &[u8], at: &mut Spot) -> Option<()> {
        let grid = &mut self.chain.grid;
        let (rows, len, ends) = (grid.rows(), grid.text().len(), *LINE_ENDS.get(grid.cols())?);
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
        *grid.storage().first_chunk_mut()? = *from;
        (*input, self.part) = (&input[len..], Part::Push);
        at.skip_lines(rows);
        Some(())
    }

    #[inline(never)]
    fn skim_rows(&mut self, input: &mut &[u8], at: &mut Spot, mut next: Pos) {
        let grid = &mut self.chain.grid;
        let (cols, stride) = (grid.cols(), grid.stride());
        for row in grid.text_mut()[next.row * stride..].chunks_exact_mut(stride) {
            let (cells, rest) = input.split_at(input.len().min(cols - next.col));
            if !copy_cells(cells, &mut row[next.col..][..cells.len()]) {
                break;
            }
            let Some(rest) = line_end(rest) else {
                *input = rest;
                next.col += cells.len();
                at.skip_columns(cells.len());
                break;
            };
            row[cols] = BORDER;
            (*input, next) = (rest, Pos::new(next.row + 1, 0));
            at.skip_lines(1);
        }
        self.go_to(next);
    }

    #[inline(always)]
    fn skim_push(&mut self, input: &mut &[u8], at: &mut Spot) -> Option<DominoCase> {
        let ([row, col], [b' ', letter, rest @ ..]) = two_numbers(input)? else { return None };
        let rest = line_end(rest)?;
        self.fields.values = [row, col, Direction::from_letter(*letter)? as i32, 0];
        self.apply_push(at.line).ok()?;
        *input = rest;
        at.skip_lines(1);
        Some(self.case)
    }
}

/// What follows an LF or CRLF at the front of `input`.
#[inline(always)]
fn line_end(input: &[u8]) -> Option<&[u8]> {
    match input {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// A number of one to four digits, and what follows it.
#[inline(always)]
fn number(input: &[u8]) -> Option<(i32, &[u8])> {
    let digits = input.first_chunk::<4>()?.iter().take_while(|byte| byte.is_ascii_digit());
    let (value, len) = digits.fold((0, 0), |(n, len), &d| (n * 10 + i32::from(d - b'0'), len + 1));
    (len > 0).then_some((value, &input[len..]))
}

/// Two numbers with one space between, and what follows them.
#[inline(always)]
fn two_numbers(input: &[u8]) -> Option<([i32; 2], &[u8])> {
    let (first, rest) = number(input)?;
    let (second, rest) = number(rest.strip_prefix(b" ")?)?;
    Some(([first, second], rest))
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
