//! Judge input from a serial line, which has no end and may lose bytes.

use core::fmt;

use embedded_io::Write;
use gridfall_core::diamond::Board;
use gridfall_core::domino::{Chain, capacity};
use gridfall_core::judge::{DominoWriter, Error, Mixed, MixedCase, Parser};

use super::io_result;
use crate::{MILLISECOND, Micros};

const MAX_SIDE: usize = 32;
const CELLS: usize = capacity(MAX_SIDE, MAX_SIDE);

/// Silence that ends the skipping after an error. It is under the promised second
/// because it is timed from when the last byte is read, and a full queue takes a while.
const RECOVERY: Micros = 750 * MILLISECOND;
/// Silence after which text is no longer arriving.
const QUIET: Micros = 100 * MILLISECOND;

const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;
const CTRL_Z: u8 = 26;

/// The console's domino grid: 32x32, with a slot for every cell. It is 5 KB, so
/// keep it in a `static`.
pub type ConsoleChain = Chain<CELLS, CELLS>;

#[derive(Clone, Copy, PartialEq)]
enum State {
    BetweenCases,
    /// Between cases, on a line that has only blanks so far.
    InBlanks,
    InCase,
    /// The rest of a bad case could be misread as a new one, so it is skipped.
    Skipping,
}

pub struct Judge<'a> {
    parser: Parser<Mixed<'a, CELLS, CELLS>>,
    writer: DominoWriter,
    state: State,
    /// When the last byte came, while that is recent.
    heard: Option<Micros>,
    board: Option<Board>,
    is_after_cr: bool,
    /// A terminal ends its lines with CR alone, and needs CRLF back. A pipe gets
    /// the judge's LF. Errors may come before the first line end, so they get CRLF.
    line_end: &'static str,
}

impl<'a> Judge<'a> {
    pub fn new(chain: &'a mut ConsoleChain) -> Self {
        Self {
            parser: Parser::mixed(chain, MAX_SIDE),
            writer: DominoWriter::new(),
            state: State::BetweenCases,
            heard: None,
            board: None,
            is_after_cr: false,
            line_end: "\n",
        }
    }

    pub fn is_quiet(&self, now: Micros) -> bool {
        self.heard.is_none_or(|heard| now.wrapping_sub(heard) >= QUIET)
    }

    /// Nothing is waiting to be read.
    pub fn silence(&mut self, now: Micros) {
        let is_long = self.heard.take_if(|heard| now.wrapping_sub(*heard) >= RECOVERY).is_some();
        if is_long && self.state == State::Skipping {
            self.restart();
        }
    }

    /// Bytes are missing here.
    pub fn lose<W: Write>(&mut self, now: Micros, out: &mut W) -> Result<(), W::Error> {
        self.heard = Some(now);
        self.fail(out, format_args!("bytes were lost to an overrun or to noise on the line"))
    }

    /// Answers the cases that `bytes` complete.
    pub fn take<W: Write>(
        &mut self,
        mut bytes: &[u8],
        now: Micros,
        out: &mut W,
    ) -> Result<(), W::Error> {
        self.heard = Some(now);
        while !bytes.is_empty() {
            // A call of the parser costs several bytes' worth, so plain text goes together.
            let is_plain = |&&byte: &&u8| self.state == State::InCase && byte >= b' ';
            let piece;
            (piece, bytes) = bytes.split_at(bytes.iter().take_while(is_plain).count().max(1));
            self.take_piece(piece, out)?;
        }
        Ok(())
    }

    /// The board of the last Diamond case, once.
    pub fn take_board(&mut self) -> Option<Board> {
        self.board.take()
    }

    /// `piece` is one byte, or several inside a case of which none is a control character.
    fn take_piece<W: Write>(&mut self, mut piece: &[u8], out: &mut W) -> Result<(), W::Error> {
        let first = piece[0];
        match (core::mem::replace(&mut self.is_after_cr, first == b'\r'), first) {
            (_, b'\n') => self.line_end = "\n",
            (true, _) => self.line_end = "\r\n",
            _ => {}
        }
        self.state = match (self.state, first) {
            (_, CTRL_C) => {
                self.restart();
                return Ok(());
            }
            (State::Skipping, _) | (State::BetweenCases, b'\r' | b'\n') => return Ok(()),
            (State::BetweenCases | State::InBlanks, b' ' | b'\t') => State::InBlanks,
            (State::InBlanks, b'\r' | b'\n') | (_, CTRL_D | CTRL_Z) => {
                self.state = State::BetweenCases;
                let parsed = self.parser.finish();
                return self.respond(&parsed, out);
            }
            _ => State::InCase,
        };
        let parsed = self.parser.feed(&mut piece);
        self.respond(&parsed, out)
    }

    /// By reference, because a Cortex-M0 has no time to copy a case for every byte.
    fn respond<W: Write>(
        &mut self,
        parsed: &Result<Option<MixedCase>, Error>,
        out: &mut W,
    ) -> Result<(), W::Error> {
        match parsed {
            Ok(Some(case)) => self.answer(case, out),
            Ok(None) => Ok(()),
            Err(error) => {
                let (line, column) = (error.line(), error.column());
                self.fail(out, format_args!("line {line}, column {column} of the case: {error}"))
            }
        }
    }

    fn answer<W: Write>(&mut self, case: &MixedCase, out: &mut W) -> Result<(), W::Error> {
        // Each case is read as a new input, so it may follow a heading or a byte-order mark.
        self.parser.reset();
        self.state = State::BetweenCases;
        if let MixedCase::Diamond(case) = case {
            (self.writer, self.board) = (DominoWriter::new(), Some(case.board()));
            return write_lines(out, case.answer_line().as_bytes(), self.line_end);
        }
        if let Err(error) = self.parser.chain().run() {
            return self.fail(out, format_args!("{error}"));
        }
        let pieces = self.writer.answer(self.parser.chain());
        pieces.into_iter().try_for_each(|piece| write_lines(out, piece, self.line_end))
    }

    fn fail<W: Write>(&mut self, out: &mut W, cause: fmt::Arguments<'_>) -> Result<(), W::Error> {
        if core::mem::replace(&mut self.state, State::Skipping) == State::Skipping {
            return Ok(());
        }
        io_result(write!(out, "error: {cause}\r\n"))
    }

    fn restart(&mut self) {
        self.parser.reset();
        (self.writer, self.state) = (DominoWriter::new(), State::BetweenCases);
    }
}

fn write_lines<W: Write>(out: &mut W, text: &[u8], line_end: &str) -> Result<(), W::Error> {
    text.split_inclusive(|&byte| byte == b'\n').try_for_each(|line| {
        out.write_all(line.trim_ascii_end())?;
        out.write_all(line_end.as_bytes())
    })
}
