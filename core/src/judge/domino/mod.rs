//! DomiNo Grid's format: a size, that many rows, then a push.

#[cfg(fast_paths)]
mod clean;

use super::error::{Error, Expected, Found, Quantity};
use super::fields::Fields;
use super::gaps::Gaps;
use super::lexer::{Location, Token};
use super::parser::{Format, Grammar, Parser};
use crate::diamond::Gem;
use crate::domino::grid::{EMPTY, STANDING};
use crate::domino::{self, Chain, ChainIn, Layout, Storage, Text};
use crate::{Direction, Pos};

const SIZE: [Expected; 2] = [Expected::RowCount, Expected::ColumnCount];
const PUSH: [Expected; 3] = [Expected::Row, Expected::Column, Expected::Direction];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Size,
    /// With the next cell to read.
    Rows(Pos),
    Push,
}

/// The DomiNo Grid [`Format`], which reads each case into a borrowed chain.
#[derive(Debug)]
pub struct Domino<'a, S: Storage + ?Sized, L: Layout = Text> {
    pub(super) chain: &'a mut ChainIn<S, L>,
    max_side: usize,
    part: Part,
    fields: Fields,
    gaps: Gaps,
    case: DominoCase,
}

/// The push of a case. Its grid is in the parser's chain, pushed and not yet run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct DominoCase {
    /// The domino that is pushed.
    pub pos: Pos,
    /// Which way.
    pub direction: Direction,
    /// The number of the push's line.
    pub line: usize,
}

impl<'a, S: Storage + ?Sized, L: Layout> Parser<Domino<'a, S, L>> {
    /// A parser of DomiNo Grid cases that fit `chain` and have no side over `max_side`.
    /// If it is dropped inside a case, `chain` is of no use until it is reset.
    pub const fn domino(chain: &'a mut ChainIn<S, L>, max_side: usize) -> Self {
        Self::new(Domino::new(chain, max_side))
    }

    /// The case just returned. Asking for it inside a case drops that case.
    #[inline]
    pub fn chain(&mut self) -> &mut ChainIn<S, L> {
        if self.format.is_within_case() {
            self.drop_case();
        }
        self.format.chain
    }
}

impl<'a, S: Storage + ?Sized, L: Layout> Domino<'a, S, L> {
    pub(super) const fn new(chain: &'a mut ChainIn<S, L>, max_side: usize) -> Self {
        let case = DominoCase { pos: Pos::new(0, 0), direction: Direction::West, line: 0 };
        Self { chain, max_side, part: Part::Size, fields: Fields::new(), gaps: Gaps::NONE, case }
    }

    #[inline]
    pub(super) fn is_within_case(&self) -> bool {
        self.part != Part::Size || !self.fields.is_empty()
    }

    /// Whether the case lacks only its last line end.
    pub(super) fn has_whole_push(&self) -> bool {
        self.part == Part::Push && self.fields.has_all(PUSH.len())
    }

    /// A field's value, if it is from 1 to `max`.
    #[inline]
    fn field(&self, i: usize, what: Quantity, max: usize, line: usize) -> Result<usize, Error> {
        let value = self.fields.values[i];
        usize::try_from(value)
            .ok()
            .filter(|n| (1..=max).contains(n))
            .ok_or_else(|| self.fault(i, line, Expected::UpTo(what, max), Found::Number(value)))
    }

    fn fault(&self, field: usize, line: usize, expected: Expected, found: Found) -> Error {
        Error { at: Location { line, column: self.fields.columns[field] }, expected, found }
    }

    #[inline]
    fn apply_size(&mut self, line: usize) -> Result<(), Error> {
        let rows = self.field(0, Quantity::Rows, self.max_side, line)?;
        let cols = self.field(1, Quantity::Columns, self.max_side, line)?;
        self.chain.start_loading(rows, cols).map_err(|error| {
            let expected = match error {
                domino::Error::OutOfMemory => Expected::FitInMemory,
                _ => Expected::Fit(self.chain.room()),
            };
            self.fault(0, line, expected, Found::Shape(rows, cols))
        })?;
        self.part = Part::Rows(Pos::new(0, 0));
        Ok(())
    }

    #[inline(always)]
    fn apply_push(&mut self, line: usize) -> Result<(), Error> {
        let row = self.field(0, Quantity::PushRow, self.chain.rows(), line)?;
        let col = self.field(1, Quantity::PushColumn, self.chain.cols(), line)?;
        let pos = Pos::new(row - 1, col - 1);
        let direction = Direction::ALL[self.fields.values[2] as usize];
        (self.chain.push(pos, direction))
            .map_err(|_| self.fault(0, line, Expected::Domino, Found::EmptyCell(pos)))?;
        (self.part, self.case) = (Part::Size, DominoCase { pos, direction, line });
        Ok(())
    }

    fn take_cell(&mut self, token: Token, at: Location, next: Pos) -> Result<(), Error> {
        let cols = self.chain.cols();
        match (token, token.ascii()) {
            (Token::Blank, _) => self.gaps.note_blank(at, (1..cols).contains(&next.col)),
            (Token::LineEnd, _) if next.col == 0 => {}
            (Token::LineEnd, _) if next.col == cols => self.go_to(Pos::new(next.row + 1, 0)),
            _ if next.col == cols => {
                return Err(Error::unexpected(token, at, Expected::RowEnd(cols)));
            }
            (_, Some(cell @ (EMPTY | STANDING))) => {
                self.chain.load(next, &[cell]);
                self.go_to(next.step(Direction::East));
            }
            _ => return Err(Error::unexpected(token, at, Expected::Cell(next, cols))),
        }
        Ok(())
    }

    /// Takes what `input` has of the row being read, up to anything but `X` and `.`.
    #[inline]
    pub(super) fn take_clean_cells(&mut self, input: &mut &[u8], at: &mut Location) {
        if let Part::Rows(next) = &mut self.part {
            let len = self.chain.load(*next, input);
            next.col += len;
            *input = &input[len..];
            at.skip_columns(len);
        }
    }

    fn go_to(&mut self, next: Pos) {
        self.part = if next.row == self.chain.rows() { Part::Push } else { Part::Rows(next) };
    }
}

impl<S: Storage + ?Sized, L: Layout> Format for Domino<'_, S, L> {
    type Case = DominoCase;
}

impl<S: Storage + ?Sized, L: Layout> Grammar<DominoCase> for Domino<'_, S, L> {
    #[inline]
    fn take(&mut self, token: Token, at: Location) -> Result<bool, Error> {
        match self.part {
            Part::Size if self.fields.take(token, at, &SIZE)? => self.apply_size(at.line)?,
            Part::Rows(next) => self.take_cell(token, at, next)?,
            Part::Push if self.fields.take(token, at, &PUSH)? => {
                return self.apply_push(at.line).map(|()| true);
            }
            Part::Size | Part::Push => {}
        }
        Ok(false)
    }

    fn case(&self) -> DominoCase {
        self.case
    }

    #[inline(always)]
    fn take_clean(&mut self, input: &mut &[u8], at: &mut Location) -> Option<DominoCase> {
        #[cfg(fast_paths)]
        if L::IS_TEXT {
            return self.take_clean_lines(input, at);
        }
        self.take_clean_cells(input, at);
        None
    }

    fn awaited(&self) -> Option<Expected> {
        match self.part {
            Part::Size => None,
            Part::Rows(next) => Some(Expected::Cell(next, self.chain.cols())),
            Part::Push => Some(PUSH[0]),
        }
    }

    fn is_between_cases(&self) -> bool {
        !self.is_within_case()
    }

    fn starts_next_line(&self, token: Token, at: Location) -> bool {
        let (is_cell, is_digit) =
            (matches!(token.ascii(), Some(EMPTY | STANDING)), token.is_digit());
        match self.part {
            Part::Size => self.fields.has_all(SIZE.len()) && is_cell,
            Part::Rows(Pos { row, col }) => {
                let is_next = if row + 1 < self.chain.rows() { is_cell } else { is_digit };
                col == self.chain.cols() && self.gaps.parts_rows(at) && is_next
            }
            Part::Push => self.has_whole_push() && is_digit,
        }
    }

    fn other_problem(&self, first: char) -> Option<Found> {
        Token::Char(first).ascii().and_then(Gem::from_letter).map(|_| Found::DiamondInput(first))
    }

    fn reset(&mut self) {
        if let Part::Rows(next) = self.part {
            self.chain.load_empty_from(next);
        }
        (self.part, self.fields, self.gaps) = (Part::Size, Fields::new(), Gaps::NONE);
    }
}

/// Writes DomiNo Grid's answers, with one blank line between them.
#[derive(Clone, Copy, Debug, Default)]
pub struct DominoWriter {
    has_written: bool,
}

impl DominoWriter {
    /// A writer that has written nothing.
    pub const fn new() -> Self {
        Self { has_written: false }
    }

    /// The answer for a chain that has run, as pieces to write in order.
    pub fn answer<'a, const CELLS: usize, const QUEUE: usize>(
        &mut self,
        chain: &'a Chain<CELLS, QUEUE>,
    ) -> [&'a [u8]; 2] {
        [self.gap(), chain.text()]
    }

    /// Starts an answer, and returns what goes before its grid.
    #[inline]
    pub const fn gap(&mut self) -> &'static [u8] {
        if core::mem::replace(&mut self.has_written, true) { b"\n" } else { b"" }
    }
}
