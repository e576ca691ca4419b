//! Both formats on one line, told apart by each case's first character.

use super::diamond::{Diamond, DiamondCase};
use super::domino::{Domino, DominoCase};
use super::error::{Error, Expected};
use super::lexer::{Spot, Token};
use super::parser::{Format, Grammar, Parser};
use crate::domino::Chain;

/// The [`Format`] in which a case that starts with a digit is DomiNo Grid, and
/// one that starts with a letter is Diamond.
#[derive(Debug)]
pub struct Mixed<'a, const CELLS: usize, const QUEUE: usize> {
    domino: Domino<'a, CELLS, QUEUE>,
    diamond: Diamond,
    within: Option<Problem>,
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

impl<'a, const CELLS: usize, const QUEUE: usize> Parser<Mixed<'a, CELLS, QUEUE>> {
    /// A parser of both problems, with the limits of [`Parser::domino`].
    pub const fn mixed(chain: &'a mut Chain<CELLS, QUEUE>, max_side: usize) -> Self {
        let (domino, diamond) = (Domino::new(chain, max_side), Diamond::new());
        Self::new(Mixed { domino, diamond, within: None })
    }

    /// The DomiNo Grid case just returned. Asking for it inside one drops that case.
    pub fn chain(&mut self) -> &mut Chain<CELLS, QUEUE> {
        self.format.domino.chain()
    }
}

impl<const CELLS: usize, const QUEUE: usize> Format for Mixed<'_, CELLS, QUEUE> {
    type Case = MixedCase;
}

impl<const CELLS: usize, const QUEUE: usize> Grammar<MixedCase> for Mixed<'_, CELLS, QUEUE> {
    fn take(&mut self, token: Token, at: Spot) -> Result<Option<MixedCase>, Error> {
        let problem = match (self.within, token.ascii()) {
            (Some(problem), _) => problem,
            (None, Some(b'0'..=b'9')) => Problem::Domino,
            (None, Some(b'A'..=b'Z')) => Problem::Diamond,
            _ if matches!(token, Token::Blank | Token::LineEnd) => return Ok(None),
            _ => return Err(Error::unexpected(token, at, Expected::EitherCase)),
        };
        self.within = Some(problem);
        let case = match problem {
            Problem::Domino => self.domino.take(token, at)?.map(MixedCase::Domino),
            Problem::Diamond => self.diamond.take(token, at)?.map(MixedCase::Diamond),
        };
        Ok(case.inspect(|_| self.within = None))
    }

    /// This format is for serial lines, which are far slower than `take`.
    fn skim(&mut self, _: &mut &[u8], _: &mut Spot) -> Option<MixedCase> {
        None
    }

    fn awaited(&self) -> Option<Expected> {
        self.domino.awaited().or(self.diamond.awaited())
    }

    fn reset(&mut self) {
        self.domino.reset();
        self.diamond.reset();
        self.within = None;
    }
}
