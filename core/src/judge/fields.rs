//! The size, push and move lines: fields with blanks or commas between.

use super::error::{Error, Expected, Found};
use super::lexer::{Location, Token};
use crate::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Within {
    Gap,
    Minus,
    Digits { negative: bool },
    Letter,
}

/// One line's fields. A direction's value is its place in [`Direction::ALL`].
#[derive(Debug)]
pub(super) struct Fields {
    pub values: [i32; 4],
    pub columns: [usize; 4],
    /// Fields begun.
    count: usize,
    within: Within,
}

impl Fields {
    pub(super) const fn new() -> Self {
        Self { values: [0; 4], columns: [0; 4], count: 0, within: Within::Gap }
    }

    #[inline]
    pub(super) const fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether all `count` fields have come, and a gap after them.
    pub(super) fn has_all(&self, count: usize) -> bool {
        self.count == count && self.within == Within::Gap
    }

    /// Takes a token of a line with this form, and tells whether the line is
    /// complete. If so, the values stay until the next line begins.
    pub(super) fn take(
        &mut self,
        token: Token,
        at: Location,
        form: &[Expected],
    ) -> Result<bool, Error> {
        let next = form.get(self.count).copied().unwrap_or(Expected::LineEnd);
        let unexpected = |expected| Error::unexpected(token, at, expected);
        match (self.within, token.ascii()) {
            (Within::Minus | Within::Digits { .. }, Some(digit @ b'0'..=b'9')) => {
                self.add_digit(digit, at, form[self.count - 1])?;
            }
            (Within::Minus, _) => {
                let at = Location { column: self.columns[self.count - 1], ..at };
                return Err(Error::unexpected(Token::Char('-'), at, form[self.count - 1]));
            }
            _ if matches!(token, Token::Blank | Token::Char(',')) => self.within = Within::Gap,
            _ if token == Token::LineEnd && self.is_empty() => {}
            _ if token == Token::LineEnd && next == Expected::LineEnd => {
                (self.count, self.within) = (0, Within::Gap);
                return Ok(true);
            }
            _ if token == Token::LineEnd || next == Expected::LineEnd => {
                return Err(unexpected(next));
            }
            (_, Some(letter @ b'A'..=b'Z')) | (Within::Gap, Some(letter))
                if next == Expected::Direction =>
            {
                let direction = Direction::from_letter(letter).ok_or(unexpected(next))?;
                self.begin(Within::Letter, direction as i32, at);
            }
            (Within::Gap, Some(b'-')) => self.begin(Within::Minus, 0, at),
            (Within::Gap, Some(digit @ b'0'..=b'9')) => {
                self.begin(Within::Digits { negative: false }, i32::from(digit - b'0'), at);
            }
            (Within::Gap, _) => return Err(unexpected(next)),
            _ => return Err(unexpected(Expected::Separator)),
        }
        Ok(false)
    }

    fn begin(&mut self, within: Within, value: i32, at: Location) {
        self.values[self.count] = value;
        self.columns[self.count] = at.column;
        self.count += 1;
        self.within = within;
    }

    fn add_digit(&mut self, digit: u8, at: Location, expected: Expected) -> Result<(), Error> {
        let negative = self.within != Within::Digits { negative: false };
        let digit = i32::from(digit - b'0') * if negative { -1 } else { 1 };
        let field = self.count - 1;
        let at = Location { column: self.columns[field], ..at };
        self.values[field] = (self.values[field].checked_mul(10))
            .and_then(|tens| tens.checked_add(digit))
            .ok_or(Error { at, expected, found: Found::HugeNumber })?;
        self.within = Within::Digits { negative };
        Ok(())
    }
}
