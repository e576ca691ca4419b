//! What was expected, what was found, and where.

use core::fmt::{self, Write};

use super::lexer::{Location, Token};
use crate::diamond::Gem;
use crate::{Direction, Pos};

/// Input that is not a case.
///
/// It displays as the cause, with control characters escaped, and leaves the
/// position for the caller to write. The position is always on the line that
/// was being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Error {
    pub(super) at: Location,
    pub(super) expected: Expected,
    pub(super) found: Found,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ErrorKind {
    /// A character or line end that does not belong there.
    Unexpected,
    /// The input ended inside a case.
    CutOff,
    /// A number, a size or a push outside what is allowed.
    OutOfRange,
    /// The push is on an empty cell.
    NoDomino,
    /// The input starts as the other problem's does.
    OtherProblem,
    /// The input may be sound, but the chain's storage could not grow to hold its grid.
    OutOfMemory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Expected {
    EitherCase,
    RowCount,
    ColumnCount,
    Row,
    Column,
    Direction,
    /// What a number stands for, and its greatest value.
    UpTo(Quantity, usize),
    /// A grid within this capacity.
    Fit(usize),
    FitInMemory,
    /// A cell of a row this long.
    Cell(Pos, usize),
    Gem(Pos),
    /// The end of a row this long.
    RowEnd(usize),
    Domino,
    Separator,
    LineEnd,
    NothingAfterCtrlZ,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Quantity {
    Rows,
    Columns,
    PushRow,
    PushColumn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Found {
    Token(Token),
    End,
    Number(i32),
    HugeNumber,
    LoneNumber,
    Shape(usize, usize),
    EmptyCell(Pos),
    DominoInput(char),
    DiamondInput(char),
}

impl Error {
    pub(super) const fn unexpected(token: Token, at: Location, expected: Expected) -> Self {
        Self { at, expected, found: Found::Token(token) }
    }

    /// The line, from 1. LF, CRLF and CR each end one.
    pub const fn line(&self) -> usize {
        self.at.line
    }

    /// The column, from 1, in characters.
    pub const fn column(&self) -> usize {
        self.at.column
    }

    /// What is likely to be wrong with the file, where the fault is a common one.
    pub const fn help(&self) -> Option<&'static str> {
        Some(match (self.expected, self.found) {
            (_, Found::LoneNumber) | (Expected::ColumnCount, Found::Token(Token::LineEnd)) => {
                "if this is a count of cases, remove it: cases are read to the end of the input"
            }
            (Expected::UpTo(Quantity::Rows, _), Found::Number(0))
            | (Expected::Gem(Pos { row: 0, col: 0 }), Found::Token(Token::Char('0'))) => {
                "if these zeros are an end marker, remove them: the input needs none"
            }
            (_, Found::Token(Token::Char('…'))) => {
                "an editor has made an ellipsis of three dots; type them again"
            }
            (_, Found::DominoInput(_) | Found::DiamondInput(_)) => {
                "`domino` reads DomiNo Grid input, and `diamond` reads Diamond input"
            }
            _ => return None,
        })
    }

    /// The class of fault.
    pub const fn kind(&self) -> ErrorKind {
        match self.found {
            _ if matches!(self.expected, Expected::FitInMemory) => ErrorKind::OutOfMemory,
            Found::Token(_) | Found::LoneNumber => ErrorKind::Unexpected,
            Found::End => ErrorKind::CutOff,
            Found::Number(_) | Found::HugeNumber | Found::Shape(..) => ErrorKind::OutOfRange,
            Found::EmptyCell(_) => ErrorKind::NoDomino,
            Found::DominoInput(_) | Found::DiamondInput(_) => ErrorKind::OtherProblem,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, found {}", self.expected, self.found)
    }
}

impl core::error::Error for Error {}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::EitherCase => f.write_str("a digit (DomiNo Grid) or a letter (Diamond)"),
            Self::RowCount => f.write_str("the number of rows"),
            Self::ColumnCount => f.write_str("the number of columns"),
            Self::Row => f.write_str("a row number"),
            Self::Column => f.write_str("a column number"),
            Self::Direction => write!(f, "a direction ({})", OneOf(Direction::LETTERS)),
            Self::UpTo(Quantity::Rows, max) => write!(f, "1 to {max} rows"),
            Self::UpTo(Quantity::Columns, max) => write!(f, "1 to {max} columns"),
            Self::UpTo(Quantity::PushRow, max) => write!(f, "a push in rows 1 to {max}"),
            Self::UpTo(Quantity::PushColumn, max) => write!(f, "a push in columns 1 to {max}"),
            Self::Fit(cells) => write!(f, "a grid with rows x (columns + 1) at most {cells}"),
            Self::FitInMemory => f.write_str("a grid that fits in memory"),
            Self::Cell(pos, cols) => write!(f, "'X' or '.' for {pos} of {cols}"),
            Self::Gem(pos) => write!(f, "a gem ({}) for {pos} of 8", OneOf(Gem::LETTERS)),
            Self::RowEnd(cols) => write!(f, "the row to end after column {cols}"),
            Self::Domino => f.write_str("a domino under the push"),
            Self::Separator => f.write_str("a space after the number"),
            Self::LineEnd => f.write_str("the end of the line"),
            Self::NothingAfterCtrlZ => f.write_str("nothing after Ctrl-Z"),
        }
    }
}

/// Displays letters as `A, B or C`.
struct OneOf(&'static [u8]);

impl fmt::Display for OneOf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(i, &letter)| {
            f.write_char(letter.into())?;
            f.write_str(match self.0.len() - i {
                1 => "",
                2 => " or ",
                _ => ", ",
            })
        })
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Token(Token::Char('\0')) => {
                f.write_str("U+0000 (is this UTF-16 with no byte-order mark?)")
            }
            Self::Token(Token::Char(c)) if c.is_ascii_graphic() => write!(f, "'{c}'"),
            // With its number, because it may be a look-alike.
            Self::Token(Token::Char(c)) if is_visible(c) => {
                write!(f, "'{c}' (U+{:04X})", u32::from(c))
            }
            Self::Token(Token::Char(c)) => write!(f, "U+{:04X}", u32::from(c)),
            Self::Token(Token::Invalid(byte)) => write!(f, "byte 0x{byte:02X}, which is not UTF-8"),
            Self::Token(Token::Blank) => f.write_str("a space"),
            Self::Token(Token::LineEnd) => f.write_str("the end of the line"),
            Self::End => f.write_str("the end of the input"),
            Self::Number(n) => write!(f, "{n}"),
            Self::LoneNumber => f.write_str("a number alone on its line"),
            Self::HugeNumber => f.write_str("a number too large for 32 bits"),
            Self::Shape(rows, cols) => write!(f, "{rows}x{cols}, which is too large"),
            Self::EmptyCell(pos) => write!(f, "an empty cell at {pos}"),
            Self::DominoInput(c) => write!(f, "'{c}', which would start DomiNo Grid input"),
            Self::DiamondInput(c) => write!(f, "'{c}', which would start Diamond input"),
        }
    }
}

/// Not a control, space, combining, private or formatting character. The tables that
/// say so exactly are too large for a small chip.
const fn is_visible(c: char) -> bool {
    matches!(c as u32,
        0xa1..=0xac | 0xae..=0x2ff | 0x370..=0x5ff | 0x1e00..=0x1fff | 0x2010..=0x2027
        | 0x2030..=0x205e | 0x2070..=0x2e7f | 0x3001..=0xd7a3 | 0x1f000..=0x3ffff)
}
