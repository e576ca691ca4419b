//! Clean DomiNo Grid input, taken a line or a small grid at a time. Each step
//! declines what it does not know, which leaves that to the grammar.

use super::{Domino, DominoCase, Part};
use crate::domino::{Layout, Storage};
use crate::judge::lexer::Location;
use crate::{Direction, Pos};

impl<S: Storage + ?Sized, L: Layout> Domino<'_, S, L> {
    #[inline(always)]
    pub(super) fn take_clean_lines(
        &mut self,
        input: &mut &[u8],
        at: &mut Location,
    ) -> Option<DominoCase> {
        if !self.fields.is_empty() {
            return None;
        }
        if self.part == Part::Size {
            self.take_clean_size(input, at)?;
            self.take_clean_small_grid(input, at);
        }
        if let Part::Rows(next) = self.part {
            self.take_clean_rows(input, at, next);
        }
        if self.part == Part::Push { self.take_clean_push(input, at) } else { None }
    }

    #[inline(always)]
    fn take_clean_size(&mut self, input: &mut &[u8], at: &mut Location) -> Option<()> {
        let ([rows, cols], rest) = two_numbers(input)?;
        let rest = line_end(rest)?;
        (self.fields.values[0], self.fields.values[1]) = (rows, cols);
        self.apply_size(at.line).ok()?;
        *input = rest;
        at.skip_lines(1);
        Some(())
    }

    #[inline(always)]
    fn take_clean_small_grid(&mut self, input: &mut &[u8], at: &mut Location) -> Option<()> {
        (*input, self.part) = (self.chain.load_small_grid(input)?, Part::Push);
        at.skip_lines(self.chain.rows());
        Some(())
    }

    #[inline(never)]
    fn take_clean_rows(&mut self, input: &mut &[u8], at: &mut Location, mut next: Pos) {
        let (rows, cols) = (self.chain.rows(), self.chain.cols());
        while next.row < rows {
            let (cells, rest) = input.split_at(input.len().min(cols - next.col));
            if !self.chain.load_cells(next, cells) {
                break;
            }
            let Some(rest) = line_end(rest) else {
                *input = rest;
                next.col += cells.len();
                at.skip_columns(cells.len());
                break;
            };
            (*input, next) = (rest, Pos::new(next.row + 1, 0));
            at.skip_lines(1);
        }
        self.go_to(next);
    }

    #[inline(always)]
    fn take_clean_push(&mut self, input: &mut &[u8], at: &mut Location) -> Option<DominoCase> {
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
