//! The push parser: what both formats share.

use super::error::{Error, Expected, Found};
use super::heading::Heading;
use super::lexer::{Lexer, Location, Token};

const CTRL_Z: Token = Token::Char('\x1a');

/// A format that a [`Parser`] reads. Only this crate implements it.
pub trait Format: Grammar<<Self as Format>::Case> {
    /// What the parser returns for each case.
    type Case;
}

/// The lines of one format, read a token at a time.
pub trait Grammar<Case> {
    /// Tells whether `token` completes a case.
    fn take(&mut self, token: Token, at: Location) -> Result<bool, Error>;

    /// The case that `take` has just completed.
    fn case(&self) -> Case;

    /// Takes as much clean input as it can without looking at single tokens, with
    /// the result that `take` would have had. It leaves every fault to `take`.
    fn take_clean(&mut self, _input: &mut &[u8], _at: &mut Location) -> Option<Case> {
        None
    }

    /// What the next line must start with, or `None` between cases.
    fn awaited(&self) -> Option<Expected>;

    /// Names the other problem, if its input starts with `first`.
    fn other_problem(&self, _first: char) -> Option<Found> {
        None
    }

    /// Forgets a case that is partly read.
    fn reset(&mut self);
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// Nothing but blanks so far, or those and a heading.
    Start {
        after_heading: bool,
    },
    Heading(Heading),
    Cases,
    AfterCtrlZ,
    Failed(Error),
}

/// Reads cases from chunks of any size, with the same result wherever they are cut.
///
/// Make one with [`Parser::domino`], [`Parser::diamond`] or [`Parser::mixed`]. It
/// accepts any line ends, blank lines, stray blanks, commas between numbers, lower
/// case, a UTF-8 byte-order mark, a pasted heading and a last Ctrl-Z. After an
/// error it returns that error until it is [`reset`](Self::reset).
#[derive(Debug)]
pub struct Parser<F> {
    pub(super) lexer: Lexer,
    stage: Stage,
    pub(super) format: F,
}

impl<F: Format> Parser<F> {
    pub(super) const fn new(format: F) -> Self {
        Self { lexer: Lexer::new(), stage: Stage::Start { after_heading: false }, format }
    }

    /// Reads from the front of `input` up to the line end that completes a case,
    /// and leaves the rest in it. `None` means that all of it was read.
    #[inline(always)]
    pub fn feed(&mut self, input: &mut &[u8]) -> Result<Option<F::Case>, Error> {
        loop {
            match self.stage {
                Stage::Cases if self.lexer.is_between_tokens() => {
                    if let Some(case) = self.format.take_clean(input, &mut self.lexer.at) {
                        return Ok(Some(case));
                    }
                }
                Stage::Failed(error) => return Err(error),
                _ => {}
            }
            if input.is_empty() {
                return Ok(None);
            }
            let (len, is_complete) = self.take_line(input);
            *input = &input[len..];
            if is_complete {
                return Ok(Some(self.format.case()));
            }
        }
    }

    /// Reads to the next line's start, or to a fault. Returns how many bytes that
    /// took and whether they complete a case: small values, which keeps a clean
    /// case in `feed`'s registers.
    #[inline(never)]
    fn take_line(&mut self, input: &[u8]) -> (usize, bool) {
        for (i, &byte) in input.iter().enumerate() {
            let taken = match self.lexer.push(byte) {
                None => Ok(false),
                Some((CTRL_Z, at)) => self.end(Token::LineEnd, at),
                // As `take` would, but here the grammar is inlined into this loop.
                Some((token, at)) if matches!(self.stage, Stage::Cases) => {
                    self.format.take(token, at)
                }
                Some((token, at)) => self.take(token, at),
            };
            match taken.map_err(|error| self.fail(error)) {
                Ok(false) if self.lexer.at.column > 1 => {}
                taken => return (i + 1, taken.unwrap_or(false)),
            }
        }
        (input.len(), false)
    }

    /// Ends the input, and returns the last case if only its line end was missing.
    /// Unless it fails, the parser is then ready for another input.
    pub fn finish(&mut self) -> Result<Option<F::Case>, Error> {
        let ended = self.end(self.lexer.last(), self.lexer.at);
        let case = ended.map_err(|error| self.fail(error))?.then(|| self.format.case());
        self.reset();
        Ok(case)
    }

    /// Forgets any error and any case that is partly read, and counts lines from 1 again.
    pub fn reset(&mut self) {
        self.lexer = Lexer::new();
        self.stage = Stage::Start { after_heading: false };
        self.format.reset();
    }

    /// Forgets the case that is partly read, down to half a character, but not the line count.
    #[cold]
    pub(super) fn drop_case(&mut self) {
        self.lexer.drop_partial();
        self.format.reset();
    }

    fn fail(&mut self, error: Error) -> Error {
        self.format.reset();
        self.stage = Stage::Failed(error);
        error
    }

    fn take(&mut self, token: Token, at: Location) -> Result<bool, Error> {
        let is_space = matches!(token, Token::Blank | Token::LineEnd);
        match &mut self.stage {
            Stage::Cases => return self.format.take(token, at),
            Stage::Failed(error) => return Err(*error),
            Stage::Start { .. } | Stage::AfterCtrlZ if is_space => {}
            Stage::AfterCtrlZ => {
                return Err(Error::unexpected(token, at, Expected::NothingAfterCtrlZ));
            }
            Stage::Start { after_heading } => match Heading::start(token, at) {
                Some(heading) if !*after_heading => self.stage = Stage::Heading(heading),
                _ => return self.take_first(token, at),
            },
            Stage::Heading(heading) => match (heading.take(token), heading.first) {
                (Some(false), _) => {}
                (Some(true), _) => self.stage = Stage::Start { after_heading: true },
                (None, (first, at)) => return self.take_first(first, at),
            },
        }
        Ok(false)
    }

    fn take_first(&mut self, token: Token, at: Location) -> Result<bool, Error> {
        self.stage = Stage::Cases;
        self.format.take(token, at).map_err(|error| match token {
            Token::Char(first) => {
                Error { found: self.format.other_problem(first).unwrap_or(error.found), ..error }
            }
            _ => error,
        })
    }

    /// The input stops here, with `last` to close its line.
    fn end(&mut self, last: Token, at: Location) -> Result<bool, Error> {
        let is_complete = self.take(last, at).map_err(|error| match (self.stage, error.found) {
            (Stage::Cases, Found::Token(Token::LineEnd)) => Error { found: Found::End, ..error },
            _ => error,
        })?;
        if let Some(expected) = self.format.awaited() {
            return Err(Error { at, expected, found: Found::End });
        }
        self.stage = Stage::AfterCtrlZ;
        Ok(is_complete)
    }
}
