//! Judge input from a serial line, which has no end and may lose bytes.

use core::fmt;

use embedded_io::Write;
use gridfall_core::diamond::Board;
use gridfall_core::domino::{Chain, capacity};
use gridfall_core::judge::{DominoWriter, Mixed, MixedCase, Parser};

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
    last_byte: u8,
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
            last_byte: 0,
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

    /// Answers the case that `byte` completes, and returns its board if it has one.
    pub fn take<W: Write>(
        &mut self,
        byte: u8,
        now: Micros,
        out: &mut W,
    ) -> Result<Option<Board>, W::Error> {
        self.heard = Some(now);
        match (core::mem::replace(&mut self.last_byte, byte), byte) {
            (_, b'\n') => self.line_end = "\n",
            (b'\r', _) => self.line_end = "\r\n",
            _ => {}
        }
        let parsed = match (self.state, byte) {
            (_, CTRL_C) => {
                self.restart();
                return Ok(None);
            }
            (State::Skipping, _) | (State::BetweenCases, b'\r' | b'\n') => return Ok(None),
            (State::BetweenCases | State::InBlanks, b' ' | b'\t') => {
                self.state = State::InBlanks;
                self.parser.feed(&mut &[byte][..])
            }
            (State::InBlanks, b'\r' | b'\n') | (_, CTRL_D | CTRL_Z) => {
                self.state = State::BetweenCases;
                self.parser.finish()
            }
            _ => {
                self.state = State::InCase;
                self.parser.feed(&mut &[byte][..])
            }
        };
        match parsed {
            Ok(Some(case)) => return self.answer(&case, out),
            Ok(None) => {}
            Err(error) => {
                let (line, column) = (error.line(), error.column());
                self.fail(out, format_args!("line {line}, column {column} of the case: {error}"))?;
            }
        }
        Ok(None)
    }

    fn answer<W: Write>(
        &mut self,
        case: &MixedCase,
        out: &mut W,
    ) -> Result<Option<Board>, W::Error> {
        // Each case is read as a new input, so it may follow a heading or a byte-order mark.
        self.parser.reset();
        self.state = State::BetweenCases;
        if let MixedCase::Diamond(case) = case {
            self.writer = DominoWriter::new();
            out.write_all(case.answer().trim_ascii_end().as_bytes())?;
            out.write_all(self.line_end.as_bytes())?;
            return Ok(Some(case.board()));
        }
        if let Err(error) = self.parser.chain().run() {
            return self.fail(out, format_args!("{error}")).map(|()| None);
        }
        for piece in self.writer.answer(self.parser.chain()) {
            for line in piece.split_inclusive(|&byte| byte == b'\n') {
                out.write_all(line.trim_ascii_end())?;
                out.write_all(self.line_end.as_bytes())?;
            }
        }
        Ok(None)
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
