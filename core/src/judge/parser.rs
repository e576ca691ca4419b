//! The push parser: what both formats share.

use super::error::{Error, Expected, Found};
use super::heading::{Heading, Reading};
use super::lexer::{Lexer, Location, Token};

const CTRL_Z: Token = Token::Char('\x1a');

/// A format that a [`Parser`] reads. Only this crate implements it.
pub trait Format: Grammar<<Self as Format>::Case> {
    /// What the parser returns for each case.
    type Case;
}

/// The lines of one format, read a token at a time.
pub trait Grammar<Case> {
    /// Tells whether `token` completes a case. An unexpected one changes nothing.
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

    /// Whether no case has begun.
    fn is_between_cases(&self) -> bool;

    /// For a token that `take` has refused: whether it starts what would follow a line end here.
    fn starts_next_line(&self, token: Token, at: Location) -> bool;

    /// The case's only token so far, if it has just one and that may start a heading.
    fn lone_token(&self) -> Option<Token> {
        None
    }

    /// Names the other problem, if its input starts with `first`.
    fn other_problem(&self, _first: char) -> Option<Found> {
        None
    }

    /// Forgets a case that is partly read.
    fn reset(&mut self);
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// Nothing but blanks and headings so far.
    Start,
    /// In what may be a pasted heading. The fault is told if it turns out to be none.
    Heading {
        heading: Heading,
        fault: Error,
        is_after_cases: bool,
    },
    /// In a number where the first letter should be. What follows it tells whether it starts
    /// the other problem's input or is a count of cases.
    FirstNumber {
        fault: Error,
        has_ended: bool,
    },
    Cases,
    /// The first token of a case, which has ended the one before.
    Ahead(Token, Location),
    /// After a heading of output, on this line.
    Output(usize),
    AfterCtrlZ,
    Failed(Error),
}

/// Reads cases from chunks of any size, with the same result wherever they are cut.
///
/// Make one with [`Parser::domino`], [`Parser::diamond`] or [`Parser::mixed`]. It
/// accepts any line ends or none, blank lines, stray blanks, commas between numbers, lower
/// case, full-width characters, byte-order marks, pasted headings and a last Ctrl-Z. After an
/// error it returns that error until it is [`reset`](Self::reset).
#[derive(Debug)]
pub struct Parser<F> {
    pub(super) lexer: Lexer,
    stage: Stage,
    pub(super) format: F,
}

impl<F: Format> Parser<F> {
    pub(super) const fn new(format: F) -> Self {
        Self { lexer: Lexer::new(), stage: Stage::Start, format }
    }

    /// Reads from the front of `input` up to what completes a case,
    /// and leaves the rest in it. `None` means that all of it was read.
    ///
    /// # Errors
    ///
    /// At the first fault in the input, with its place and its cause.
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
                    self.format.take(token, at).or_else(|error| self.excuse(error, token, at))
                }
                Some((token, at)) => self.take(token, at),
            };
            match taken {
                Ok(false) if self.lexer.at.column > 1 => {}
                Ok(is_complete) => return (i + 1, is_complete),
                Err(error) => {
                    self.fail(error);
                    return (i + 1, false);
                }
            }
        }
        (input.len(), false)
    }

    /// Ends the input, and returns the last case if only its line end was missing.
    /// Unless it fails, the parser is then ready for another input.
    ///
    /// # Errors
    ///
    /// If the input ends inside a case, or has had a fault.
    pub fn finish(&mut self) -> Result<Option<F::Case>, Error> {
        let case = match self.end(self.lexer.last(), self.lexer.at) {
            Ok(true) => Some(self.format.case()),
            Ok(false) => None,
            Err(error) => {
                self.fail(error);
                return Err(error);
            }
        };
        self.reset();
        Ok(case)
    }

    /// The line of a pasted `Sample Output` heading, once one has ended the cases.
    /// All that follows it is ignored.
    pub const fn output_line(&self) -> Option<usize> {
        if let Stage::Output(line) = self.stage { Some(line) } else { None }
    }

    /// Whether the case just returned was ended by the next one's first character, which
    /// the parser holds, and not by a line end.
    #[doc(hidden)]
    pub const fn has_read_ahead(&self) -> bool {
        matches!(self.stage, Stage::Ahead(..))
    }

    /// Forgets any error and any case that is partly read, and counts lines from 1 again.
    pub fn reset(&mut self) {
        self.lexer = Lexer::new();
        self.stage = Stage::Start;
        self.format.reset();
    }

    /// Forgets the case that is partly read, down to half a character, but not the line count.
    #[cold]
    pub(super) fn drop_case(&mut self) {
        self.lexer.drop_partial();
        self.format.reset();
    }

    fn fail(&mut self, error: Error) {
        self.format.reset();
        self.stage = Stage::Failed(error);
    }

    fn take(&mut self, token: Token, at: Location) -> Result<bool, Error> {
        let is_space = matches!(token, Token::Blank | Token::LineEnd);
        match &mut self.stage {
            Stage::Start | Stage::AfterCtrlZ if is_space => {}
            Stage::Output(_) => {}
            Stage::Start | Stage::Cases => {
                return match self.format.take(token, at) {
                    Ok(is_complete) => {
                        self.stage = Stage::Cases;
                        Ok(is_complete)
                    }
                    Err(error) => self.excuse(error, token, at),
                };
            }
            &mut Stage::Ahead(first, first_at) => {
                self.stage = Stage::Cases;
                self.take(first, first_at)?;
                return self.take(token, at);
            }
            Stage::Failed(error) => return Err(*error),
            Stage::AfterCtrlZ => {
                return Err(Error::unexpected(token, at, Expected::NothingAfterCtrlZ));
            }
            Stage::Heading { heading, fault, is_after_cases } => match heading.take(token) {
                Reading::Unfinished => {}
                Reading::OfInput if *is_after_cases => self.stage = Stage::Cases,
                Reading::OfInput => self.stage = Stage::Start,
                Reading::OfOutput if *is_after_cases => self.stage = Stage::Output(at.line),
                Reading::OfOutput | Reading::NoHeading => return Err(*fault),
            },
            Stage::FirstNumber { fault, has_ended } => match token {
                Token::Char('0'..='9') if !*has_ended => {}
                Token::Blank => *has_ended = true,
                Token::LineEnd => return Err(Error { found: Found::LoneNumber, ..*fault }),
                _ => return Err(*fault),
            },
        }
        Ok(false)
    }

    /// Checks a token that the format has refused for what people paste or echo.
    #[cold]
    fn excuse(&mut self, mut fault: Error, token: Token, at: Location) -> Result<bool, Error> {
        if self.format.starts_next_line(token, at) {
            let is_complete = self.format.take(Token::LineEnd, at)?;
            if !is_complete {
                return self.take(token, at);
            }
            self.stage = Stage::Ahead(token, at);
            return Ok(true);
        }
        let is_after_cases = !matches!(self.stage, Stage::Start);
        if !is_after_cases
            && let Token::Char(first) = token
            && let Some(other_problem) = self.format.other_problem(first)
        {
            fault.found = other_problem;
        }
        if let Some(heading) = self.heading_with(token) {
            self.stage = Stage::Heading { heading, fault, is_after_cases };
        } else if matches!(fault.found, Found::DominoInput(_)) {
            self.stage = Stage::FirstNumber { fault, has_ended: false };
        } else {
            return Err(fault);
        }
        self.format.reset();
        Ok(false)
    }

    /// The heading of which `token` is the first letter, or the second if the format
    /// took the first for its own.
    fn heading_with(&self, token: Token) -> Option<Heading> {
        if let Some(mut heading) = self.format.lone_token().and_then(Heading::start) {
            (heading.take(token) != Reading::NoHeading).then_some(heading)
        } else if self.format.is_between_cases() {
            Heading::start(token)
        } else {
            None
        }
    }

    /// The input stops here, with `last` to close its line.
    fn end(&mut self, last: Token, at: Location) -> Result<bool, Error> {
        let is_complete = match self.take(last, at) {
            Ok(is_complete) => is_complete,
            Err(mut error) => {
                let blames_line_end = error.found == Found::Token(Token::LineEnd);
                if blames_line_end && matches!(self.stage, Stage::Cases) {
                    error.found = Found::End;
                }
                return Err(error);
            }
        };
        if let Some(expected) = self.format.awaited() {
            return Err(Error { at, expected, found: Found::End });
        }
        if self.output_line().is_none() {
            self.stage = Stage::AfterCtrlZ;
        }
        Ok(is_complete)
    }
}
