//! Both formats in one stream, told apart by each case's first character.

use super::diamond::{Diamond, DiamondCase};
use super::domino::{Domino, DominoCase};
use super::error::{Error, Expected};
use super::lexer::{Location, Token};
use super::parser::{Format, Grammar, Parser};
use crate::diamond::Gem;
use crate::domino::{ChainIn, Fixed, Layout, Text};

/// The [`Format`] in which a case that starts with a digit is DomiNo Grid, and
/// one that starts with a letter is Diamond.
#[derive(Debug)]
pub struct Mixed<'a, const CELLS: usize, const QUEUE: usize, L: Layout = Text> {
    domino: Domino<'a, Fixed<CELLS, QUEUE>, L>,
    diamond: Diamond,
    /// Of the case being read if `is_within`, or else of the last.
    problem: Problem,
    is_within: bool,
}

#[derive(Clone, Copy, Debug)]
enum Problem {
    Domino,
    Diamond,
}

/// A case of either problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MixedCase {
    /// Its grid is in the parser's chain.
    Domino(DominoCase),
    /// It holds its board.
    Diamond(DiamondCase),
}

impl<'a, const CELLS: usize, const QUEUE: usize, L: Layout> Parser<Mixed<'a, CELLS, QUEUE, L>> {
    /// A parser of both problems, with the limits of [`Parser::domino`].
    pub const fn mixed(chain: &'a mut ChainIn<Fixed<CELLS, QUEUE>, L>, max_side: usize) -> Self {
        let (domino, diamond) = (Domino::new(chain, max_side), Diamond::new());
        Self::new(Mixed { domino, diamond, problem: Problem::Domino, is_within: false })
    }

    /// Inside a grid's row, reads the `X` and `.` at the front of `input` as
    /// [`feed`](Self::feed) would, but many times sooner. It leaves all else in `input`.
    #[doc(hidden)]
    #[inline]
    pub fn feed_cells(&mut self, input: &mut &[u8]) {
        if self.lexer.is_between_tokens() {
            self.format.domino.take_clean_cells(input, &mut self.lexer.at);
        }
    }

    /// The DomiNo Grid case just returned. Asking for it inside one drops that case.
    pub fn chain(&mut self) -> &mut ChainIn<Fixed<CELLS, QUEUE>, L> {
        if self.format.domino.is_within_case() {
            self.drop_case();
        }
        self.format.domino.chain
    }
}

impl<const CELLS: usize, const QUEUE: usize, L: Layout> Format for Mixed<'_, CELLS, QUEUE, L> {
    type Case = MixedCase;
}

impl<const CELLS: usize, const QUEUE: usize, L: Layout> Grammar<MixedCase>
    for Mixed<'_, CELLS, QUEUE, L>
{
    fn take(&mut self, token: Token, at: Location) -> Result<bool, Error> {
        let problem = match token.ascii() {
            _ if self.is_within => self.problem,
            Some(b'0'..=b'9') => Problem::Domino,
            Some(b'A'..=b'Z') => Problem::Diamond,
            // A comma counts as a blank on the line of a grid's size.
            Some(b',') => return Ok(false),
            _ if matches!(token, Token::Blank | Token::LineEnd) => return Ok(false),
            _ => return Err(Error::unexpected(token, at, Expected::EitherCase)),
        };
        let is_complete = match problem {
            Problem::Domino => self.domino.take(token, at)?,
            Problem::Diamond => self.diamond.take(token, at)?,
        };
        (self.problem, self.is_within) = (problem, !is_complete);
        Ok(is_complete)
    }

    fn case(&self) -> MixedCase {
        match self.problem {
            Problem::Domino => MixedCase::Domino(self.domino.case()),
            Problem::Diamond => MixedCase::Diamond(self.diamond.case()),
        }
    }

    fn awaited(&self) -> Option<Expected> {
        self.domino.awaited().or(self.diamond.awaited())
    }

    fn is_between_cases(&self) -> bool {
        !self.is_within
    }

    fn starts_next_line(&self, token: Token, at: Location) -> bool {
        // Only this way round: a digit after a Diamond case may be a fifth number of its move.
        let is_gem = token.ascii().and_then(Gem::from_letter).is_some();
        (is_gem && self.domino.has_whole_push())
            || self.domino.starts_next_line(token, at)
            || self.diamond.starts_next_line(token, at)
    }

    fn lone_token(&self) -> Option<Token> {
        self.diamond.lone_token()
    }

    fn reset(&mut self) {
        self.domino.reset();
        self.diamond.reset();
        self.is_within = false;
    }
}
