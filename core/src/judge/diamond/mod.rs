//! Diamond's format: eight rows of eight gems, then a move.

#[cfg(fast_paths)]
mod clean;

use super::error::{Error, Expected, Found};
use super::fields::Fields;
use super::gaps::Gaps;
use super::lexer::{Location, Token};
use super::parser::{Format, Grammar, Parser};
use crate::Pos;
use crate::diamond::{Board, Gem, Swap, Verdict};

const SIDE: usize = 8;
const MOVE: [Expected; 4] = [Expected::Row, Expected::Column, Expected::Row, Expected::Column];

/// The Diamond [`Format`].
#[derive(Debug)]
pub struct Diamond {
    letters: [[u8; SIDE]; SIDE],
    /// The next cell to read. Below the board, the move is being read.
    next: Pos,
    fields: Fields,
    gaps: Gaps,
    move_line: usize,
}

/// A board and the swap to try on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiamondCase {
    /// Each is a gem's capital.
    letters: [[u8; SIDE]; SIDE],
    numbers: [i32; 4],
    line: usize,
    is_legal: bool,
}

impl DiamondCase {
    /// Decides the case at once, while a fast path still has the letters in registers.
    #[inline(always)]
    fn new(letters: [[u8; SIDE]; SIDE], numbers: [i32; 4], line: usize) -> Self {
        let case = Self { letters, numbers, line, is_legal: false };
        #[cfg(fast_paths)]
        let is_legal =
            case.is_on_board() && crate::diamond::by_letters::is_legal(&letters, numbers);
        #[cfg(not(fast_paths))]
        let is_legal = case.board().check(case.swap()).is_legal();
        Self { is_legal, ..case }
    }

    /// The board.
    pub fn board(&self) -> Board {
        let mut gems = [[Gem::Red; SIDE]; SIDE];
        for (gem, &letter) in gems.as_flattened_mut().iter_mut().zip(self.letters.as_flattened()) {
            *gem = Gem::from_letter(letter).unwrap_or(Gem::Red);
        }
        Board::new(gems)
    }

    /// The swap. Its cells may be off the board.
    #[inline]
    pub fn swap(&self) -> Swap {
        let [a, b, c, d] = self.numbers;
        Swap(Pos::counted_from_one(a, b), Pos::counted_from_one(c, d))
    }

    /// The number of the move's line.
    pub const fn line(&self) -> usize {
        self.line
    }

    /// Whether both of the swap's cells are on the board.
    #[inline]
    pub fn is_on_board(&self) -> bool {
        let [a, b, c, d] = self.numbers.map(|n| n.wrapping_sub(1) as u32);
        (a | b | c | d) < SIDE as u32
    }

    /// Whether the swap is legal. [`Board::check`] also says why.
    pub const fn is_legal(&self) -> bool {
        self.is_legal
    }

    /// The judge's answer, with its `\n`.
    #[inline]
    pub const fn answer_line(&self) -> &'static str {
        Verdict::answer_line(self.is_legal)
    }
}

impl Parser<Diamond> {
    /// A parser of Diamond cases.
    pub const fn diamond() -> Self {
        Self::new(Diamond::new())
    }
}

impl Diamond {
    pub(super) const fn new() -> Self {
        Self {
            letters: [[0; SIDE]; SIDE],
            next: Pos::new(0, 0),
            fields: Fields::new(),
            gaps: Gaps::NONE,
            move_line: 0,
        }
    }

    #[inline]
    fn take_gem(&mut self, token: Token, at: Location) -> Result<(), Error> {
        let Pos { row, col } = self.next;
        match (token, col) {
            (Token::Blank, _) => self.gaps.note_blank(at, (1..SIDE).contains(&col)),
            (Token::LineEnd, 0) => {}
            (Token::LineEnd, SIDE) => self.next = Pos::new(row + 1, 0),
            (_, SIDE) => return Err(Error::unexpected(token, at, Expected::RowEnd(SIDE))),
            _ => {
                let gem = token.ascii().and_then(Gem::from_letter);
                let gem =
                    gem.ok_or_else(|| Error::unexpected(token, at, Expected::Gem(self.next)))?;
                self.letters[row][col] = gem.letter();
                self.next.col += 1;
            }
        }
        Ok(())
    }
}

impl Format for Diamond {
    type Case = DiamondCase;
}

impl Grammar<DiamondCase> for Diamond {
    #[inline]
    fn take(&mut self, token: Token, at: Location) -> Result<bool, Error> {
        if self.next.row < SIDE {
            self.take_gem(token, at)?;
        } else if self.fields.take(token, at, &MOVE)? {
            (self.next, self.move_line) = (Pos::new(0, 0), at.line);
            return Ok(true);
        }
        Ok(false)
    }

    #[inline(always)]
    fn case(&self) -> DiamondCase {
        DiamondCase::new(self.letters, self.fields.values, self.move_line)
    }

    #[cfg(fast_paths)]
    #[inline(always)]
    fn take_clean(&mut self, input: &mut &[u8], at: &mut Location) -> Option<DiamondCase> {
        if self.next == Pos::new(0, 0) { clean::record(input, at) } else { None }
    }

    fn awaited(&self) -> Option<Expected> {
        match self.next {
            Pos { row: 0, col: 0 } => None,
            Pos { row: SIDE, .. } => Some(MOVE[0]),
            next => Some(Expected::Gem(next)),
        }
    }

    fn is_between_cases(&self) -> bool {
        self.next == Pos::new(0, 0)
    }

    fn starts_next_line(&self, token: Token, at: Location) -> bool {
        let is_gem = token.ascii().and_then(Gem::from_letter).is_some();
        match self.next {
            Pos { row: SIDE, .. } => self.fields.has_all(MOVE.len()) && is_gem,
            Pos { row, col } => {
                let is_next = if row + 1 < SIDE { is_gem } else { token.is_digit() };
                col == SIDE && self.gaps.parts_rows(at) && is_next
            }
        }
    }

    /// `Output` starts with a gem.
    fn lone_token(&self) -> Option<Token> {
        (self.next == Pos::new(0, 1)).then_some(Token::Char(self.letters[0][0].into()))
    }

    fn other_problem(&self, first: char) -> Option<Found> {
        first.is_ascii_digit().then_some(Found::DominoInput(first))
    }

    fn reset(&mut self) {
        *self = Self::new();
    }
}
