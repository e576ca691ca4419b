//! The statements' promises, for validating test data.
//!
//! Input satisfies them if its bytes pass a [`Layout`], a [`Parser`](super::Parser)
//! reads it (with sides up to [`MAX_SIDE`]), and each case passes [`first_tie`] or
//! [`diamond`].
//!
//! ```
//! use gridfall_core::judge::strict::Layout;
//!
//! let breach = Layout::new().feed(&mut &b"1 1\r\n"[..]).unwrap_err();
//! assert_eq!((breach.line(), breach.column()), (1, 4));
//! ```

use core::fmt;

use super::lexer::Location;
use super::{DiamondCase, DominoCase};
use crate::Pos;
use crate::diamond::{Run, Swap};
use crate::domino::{self as dominoes, ChainIn, Storage};

/// The longest side that DomiNo Grid's statement allows.
pub const MAX_SIDE: usize = 500;

/// A broken promise. It displays as the promise and what breaks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Breach {
    at: Location,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Fault {
    Layout(&'static str),
    Tie(Pos),
    Run(Run),
    OffBoard,
}

impl Breach {
    /// The line, from 1.
    pub const fn line(&self) -> usize {
        self.at.line
    }

    /// The column, from 1.
    pub const fn column(&self) -> usize {
        self.at.column
    }

    /// At a cell of the `rows` lines that come before line `after`.
    const fn in_grid(pos: Pos, rows: usize, after: usize, fault: Fault) -> Self {
        let line = after.saturating_sub(rows.saturating_sub(pos.row));
        Self { at: Location { line, column: pos.col + 1 }, fault }
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::Layout(promise) => f.write_str(promise),
            Fault::Tie(pos) => {
                write!(f, "there must be no tie, but more than one domino hits {pos} at once")
            }
            Fault::Run(run) => write!(f, "the opening board must have no run, but has {run}"),
            Fault::OffBoard => f.write_str("positions must be on the board, from 1 to 8"),
        }
    }
}

impl core::error::Error for Breach {}

/// Refuses every form of input that the parser only tolerates.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    at: Location,
    /// The last two bytes, oldest first.
    last: [u8; 2],
    is_line_of_numbers: bool,
}

impl Layout {
    /// For the start of an input.
    pub const fn new() -> Self {
        Self { at: Location::START, last: [b'\n'; 2], is_line_of_numbers: false }
    }

    /// Takes bytes from the front of `input`: all, or those before a breach.
    ///
    /// # Errors
    ///
    /// The first way in which the input breaks the statement.
    pub fn feed(&mut self, input: &mut &[u8]) -> Result<(), Breach> {
        while let Some((&byte, rest)) = input.split_first() {
            if self.at.column == 1 {
                self.is_line_of_numbers = byte.is_ascii_digit();
            }
            self.check(byte)?;
            (*input, self.last) = (rest, [self.last[1], byte]);
            match byte {
                b'\n' => self.at.skip_lines(1),
                _ => self.at.skip_columns(1),
            }
        }
        Ok(())
    }

    /// Checks the end of the input.
    ///
    /// # Errors
    ///
    /// The first way in which the input breaks the statement.
    pub fn finish(&self) -> Result<(), Breach> {
        match self.at {
            Location::START => Err(self.breach(0, "there must be at least one case")),
            Location { column: 1, .. } => Ok(()),
            _ => Err(self.breach(0, "the last line must end with a newline")),
        }
    }

    fn check(&self, byte: u8) -> Result<(), Breach> {
        const BLANK: &str = "there must be no stray blank: only one space between numbers";
        const NO_HEADING: &str = "a case must start here, with no heading";
        const OWN_LINE: &str =
            "a size, a row, a push and a move must each have a line of their own";
        let is_first = self.at == Location::START;
        let (back, promise) = match (self.last, byte) {
            (_, 0xef | 0xfe | 0xff) if is_first => (0, "there must be no byte-order mark"),
            (_, b'S' | b'I') if self.at.column == 1 => (0, NO_HEADING),
            ([b'\n', b'O'], b'U') => (1, NO_HEADING),
            (_, b'\r') => (0, "lines must end with LF alone, but here is a CR"),
            ([_, b'\n'], b'\n') => (0, "there must be no blank line"),
            ([_, b' '], b'\n') => (1, BLANK),
            ([b' ', b'X' | b'.'], _) => (1, OWN_LINE),
            ([_, b' '], b' ') | (_, b'\t') => (0, BLANK),
            (_, b' ') if !self.is_line_of_numbers => (0, BLANK),
            ([b' ' | b'\n', b'0'], b'0'..=b'9') => (1, "numbers must have no leading zero"),
            ([_, b' ' | b'\n'], b'+' | b'-') => (0, "numbers must have no sign"),
            (_, b',') => (0, "there must be no comma"),
            ([_, b'0'..=b'9'], b'A'..=b'Z') => (0, "there must be a space after a number"),
            ([b' ', b'A'..=b'Z'], b'A'..=b'Z') => (1, OWN_LINE),
            ([b'A'..=b'Z', b' '], _) => (0, OWN_LINE),
            (_, b'a'..=b'z') => (0, "letters must be upper case"),
            (_, b'\n' | b' '..=b'~') => return Ok(()),
            _ => (0, "there must be only printable ASCII, spaces and LF"),
        };
        Err(self.breach(back, promise))
    }

    const fn breach(&self, columns_back: usize, promise: &'static str) -> Breach {
        let at = Location { line: self.at.line, column: self.at.column - columns_back };
        Breach { at, fault: Fault::Layout(promise) }
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self::new()
    }
}

/// Runs a case just parsed up to its first tie, and returns that breach if there is one.
///
/// # Errors
///
/// Those of the chain's [`advance`](ChainIn::advance).
pub fn first_tie(
    case: &DominoCase,
    chain: &mut ChainIn<impl Storage + ?Sized>,
) -> Result<Option<Breach>, dominoes::Error> {
    while chain.advance()? {
        if let Some(fall) = chain.wave().find(|fall| fall.tied) {
            let fault = Fault::Tie(fall.pos);
            return Ok(Some(Breach::in_grid(fall.pos, chain.rows(), case.line, fault)));
        }
    }
    Ok(None)
}

/// The breach in a case that has a run before its swap, or a position off the board.
pub fn diamond(case: &DiamondCase) -> Option<Breach> {
    let (board, line) = (case.board(), case.line());
    if let Some(run) = board.runs().next() {
        return Some(Breach::in_grid(run.start, board.gems().len(), line, Fault::Run(run)));
    }
    // The numbers before the first bad one have one digit and one space each.
    let Swap(a, b) = case.swap();
    let bad = [a.row, a.col, b.row, b.col].iter().position(|&n| n >= board.gems().len())?;
    Some(Breach { at: Location { line, column: 2 * bad + 1 }, fault: Fault::OffBoard })
}
