//! The port: judge input in, answers out. The line has no end and may lose bytes.

mod inbox;
mod line_ends;
mod outbox;

use core::fmt;

use gridfall_core::diamond::Board;
use gridfall_core::domino::{Chain, ChainIn, Fixed, Layout, Text, capacity};
use gridfall_core::judge::{DominoCase, DominoWriter, Error, Mixed, MixedCase, Parser};
pub(crate) use inbox::{Inbox, PACKET};
use line_ends::LineEnds;
use outbox::Outbox;

use crate::{MILLISECOND, Micros};

pub(crate) const MAX_SIDE: usize = 32;
pub(crate) const CELLS: usize = capacity(MAX_SIDE, MAX_SIDE);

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

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    BetweenCases,
    /// Between cases, on a line that has only blanks so far.
    InBlanks,
    InCase,
    /// On a line that began with `?`.
    Asking,
    /// The rest of a bad case could be misread as a new one, so it is skipped.
    Skipping,
}

#[derive(Clone, Copy, Debug)]
enum Remainder {
    /// From this byte of its text.
    Grid(usize),
    /// From this line.
    Help(usize),
}

/// Both judges on a stream of bytes. It never blocks: while it has something to
/// send, it takes no input.
///
/// ```
/// use gridfall_app::{ConsoleChain, Port};
///
/// let mut chain = ConsoleChain::new();
/// let mut port = Port::new(&mut chain);
/// port.receive(&mut &b"1 3\nXXX\n1 1 E\n"[..], 0);
/// assert_eq!(port.pending(), b"EEE\n");
/// port.consume(4);
/// assert_eq!(port.pending(), b"");
/// ```
#[derive(Debug)]
pub struct Port<'a, const BYTES: usize = CELLS, const QUEUE: usize = CELLS, L: Layout = Text> {
    parser: Parser<Mixed<'a, BYTES, QUEUE, L>>,
    max_side: usize,
    writer: DominoWriter,
    state: State,
    /// When the last byte came, while that is recent.
    heard: Option<Micros>,
    board: Option<Board>,
    /// The case whose answer is in the chain, until anything else begins.
    answered: Option<DominoCase>,
    /// Whether that case is yet to be taken by `take_new_grid`.
    is_grid_new: bool,
    /// Errors may come before the first line end, so they always get CRLF.
    line_ends: LineEnds,
    outbox: Outbox,
    /// What follows the outbox's bytes.
    remainder: Option<Remainder>,
}

impl<'a> Port<'a> {
    /// It sends nothing until it is asked something.
    pub fn new(chain: &'a mut ConsoleChain) -> Self {
        Self::with_chain(chain, MAX_SIDE)
    }
}

impl<'a, const BYTES: usize, const QUEUE: usize, L: Layout> Port<'a, BYTES, QUEUE, L> {
    /// A port for grids with no side over `max_side`, in a chain that has room for them.
    /// That may be a [`PackedChain`](gridfall_core::domino::PackedChain).
    #[inline(always)]
    pub fn with_chain(chain: &'a mut ChainIn<Fixed<BYTES, QUEUE>, L>, max_side: usize) -> Self {
        Self {
            parser: Parser::mixed(chain, max_side),
            max_side,
            writer: DominoWriter::new(),
            state: State::BetweenCases,
            heard: None,
            board: None,
            answered: None,
            is_grid_new: false,
            line_ends: LineEnds::NEW,
            outbox: Outbox::EMPTY,
            remainder: None,
        }
    }

    /// The next bytes to send.
    pub fn pending(&self) -> &[u8] {
        self.outbox.pending()
    }

    /// The first `len` of the pending bytes were sent.
    pub fn consume(&mut self, len: usize) {
        self.outbox.consume(len);
        if !self.outbox.is_empty() {
            return;
        }
        self.remainder = match self.remainder {
            Some(Remainder::Grid(sent)) => {
                let read = |buffer: &mut [u8]| self.parser.chain().read_text(sent, buffer).len();
                let added = self.outbox.refill(self.line_ends.of_answers(), read);
                (added > 0).then_some(Remainder::Grid(sent + added))
            }
            Some(Remainder::Help(line)) => self
                .outbox
                .add_line(&Help { max_side: self.max_side }, line)
                .then_some(Remainder::Help(line + 1)),
            None => None,
        };
    }

    /// Takes bytes from the front of `input`, until there is something to send.
    /// Returns the board of a Diamond case that they complete.
    pub fn receive(&mut self, input: &mut &[u8], now: Micros) -> Option<Board> {
        while !input.is_empty() && self.outbox.is_empty() {
            self.heard = Some(now);
            let mut plain = 0;
            if self.state == State::InCase {
                self.parser.feed_cells(input);
                if input.is_empty() {
                    break;
                }
                // A call of the parser costs several bytes' worth, so plain text goes together.
                plain = input.iter().position(|&byte| byte < b' ').unwrap_or(input.len());
            }
            let len = plain.max(1);
            self.line_ends.note(input[0], input.get(1).copied());
            let mut piece = &input[..len];
            self.take_piece(&mut piece);
            // What follows a case on its line waits until the answer has gone.
            let unread = if self.parser.has_read_ahead() { piece.len() } else { 0 };
            *input = &input[len - unread..];
        }
        self.board.take()
    }

    /// Starts afresh, as for a new connection: drops a half-read case and all that is unsent.
    /// A [`grid`](Self::grid) stays, since a program may leave as soon as it has its answer.
    pub fn restart(&mut self) {
        let answered = self.grid().map(|(_, case)| case);
        self.drop_case();
        self.answered = answered;
        self.outbox = Outbox::EMPTY;
        self.remainder = None;
        self.heard = None;
        self.line_ends = LineEnds::NEW;
    }

    /// The DomiNo Grid case last received, and its fallen grid, which is the caller's to
    /// change. It is there from when all of its answer is sent until anything else begins.
    pub fn grid(&mut self) -> Option<(&mut ChainIn<Fixed<BYTES, QUEUE>, L>, DominoCase)> {
        let case = self.answered.filter(|_| self.outbox.is_empty())?;
        Some((self.parser.chain(), case))
    }

    /// The case of [`grid`](Self::grid), but only the first time that it is asked for.
    pub(crate) fn take_new_grid(&mut self) -> Option<DominoCase> {
        let (_, case) = self.grid()?;
        core::mem::take(&mut self.is_grid_new).then_some(case)
    }

    pub(crate) fn is_grid_new(&self) -> bool {
        self.is_grid_new
    }

    /// Whether to wait a moment for more before `input` is received. Its last byte is a CR
    /// that may end a case, and only the next byte can tell how the answer's lines should end.
    pub(crate) fn is_in_doubt(&self, input: &[u8]) -> bool {
        input.last() == Some(&b'\r') && !self.line_ends.has_seen_cr()
    }

    /// The CR that comes next is followed by an LF.
    pub(crate) fn expect_crlf(&mut self) {
        self.line_ends = LineEnds::OF_CRLF;
    }

    /// Bytes are missing here. Call it only with nothing pending.
    pub fn lose(&mut self, now: Micros) {
        self.heard = Some(now);
        self.fail(format_args!("bytes were lost to an overrun or to noise on the line"));
    }

    /// No input is waiting.
    pub fn silence(&mut self, now: Micros) {
        let is_long = self.heard.take_if(|heard| now.wrapping_sub(*heard) >= RECOVERY).is_some();
        if is_long && self.state == State::Skipping {
            self.drop_case();
        }
    }

    /// Whether text has stopped arriving, and all of it is answered.
    pub(crate) fn is_quiet(&self, now: Micros) -> bool {
        self.outbox.is_empty() && self.heard.is_none_or(|heard| now.wrapping_sub(heard) >= QUIET)
    }

    /// How long it is until silence will mean something: that the text is over, or that
    /// the skipping after an error is.
    pub(crate) fn wait(&self, now: Micros) -> Option<Micros> {
        let silent = now.wrapping_sub(self.heard?);
        Some(if silent < QUIET { QUIET - silent } else { RECOVERY.saturating_sub(silent) })
    }

    /// Sends line `nth` of `text`, and tells whether another may follow. Call it only
    /// with nothing pending. So a long text needs no buffer of its length.
    pub(crate) fn print_line(&mut self, text: &dyn fmt::Display, nth: usize) -> bool {
        self.outbox.add_line(text, nth)
    }

    /// `piece` is one byte, or several inside a case of which none is a control character.
    fn take_piece(&mut self, piece: &mut &[u8]) {
        let first = piece[0];
        self.state = match (self.state, first) {
            (_, CTRL_C) => {
                self.drop_case();
                return;
            }
            (State::Skipping, _) | (State::BetweenCases, b'\r' | b'\n') => return,
            (State::Asking, b'\r' | b'\n' | CTRL_D) => {
                self.parser.reset();
                self.state = State::BetweenCases;
                self.remainder = Some(Remainder::Help(0));
                self.consume(0);
                return;
            }
            (State::BetweenCases | State::InBlanks, b'?') | (State::Asking, _) => {
                self.state = State::Asking;
                self.answered = None;
                return;
            }
            (State::BetweenCases | State::InBlanks, b' ' | b'\t') => State::InBlanks,
            (State::InBlanks, b'\r' | b'\n') | (_, CTRL_D | CTRL_Z) => {
                self.state = State::BetweenCases;
                let parsed = self.parser.finish();
                self.respond(&parsed);
                return;
            }
            _ => {
                self.answered = None;
                State::InCase
            }
        };
        let parsed = self.parser.feed(piece);
        self.respond(&parsed);
        // In a file such a heading ends the input, but a line has no end.
        if let Some(line) = self.parser.output_line() {
            self.fail(format_args!("line {line} is a heading of output, and no part of a case"));
        }
    }

    /// By reference, because a Cortex-M0 has no time to copy a case for every byte.
    #[inline(always)]
    fn respond(&mut self, parsed: &Result<Option<MixedCase>, Error>) {
        match parsed {
            Ok(Some(case)) => self.answer(case),
            Ok(None) => {}
            Err(error) => self.refuse(error),
        }
    }

    fn refuse(&mut self, error: &Error) {
        let (line, column) = (error.line(), error.column());
        self.fail(format_args!("line {line}, column {column} of the case: {error}"));
    }

    #[inline(never)]
    fn answer(&mut self, case: &MixedCase) {
        // Each case is read as a new input, so it may follow a heading or a byte-order mark.
        if !self.parser.has_read_ahead() {
            self.parser.reset();
            self.state = State::BetweenCases;
        }
        match case {
            MixedCase::Diamond(case) => {
                self.writer = DominoWriter::new();
                self.board = Some(case.board());
                self.outbox.add(case.answer_line().as_bytes(), self.line_ends.of_answers());
            }
            // A chain of a fixed size fails only by a full queue.
            MixedCase::Domino(_) if self.parser.chain().run().is_err() => self.fail(format_args!(
                "a wave is too wide for this board, whose queue holds {QUEUE} falling dominoes"
            )),
            MixedCase::Domino(case) => {
                self.outbox.add(self.writer.gap(), self.line_ends.of_answers());
                self.answered = Some(*case);
                self.is_grid_new = true;
                self.remainder = Some(Remainder::Grid(0));
                self.consume(0);
            }
        }
    }

    fn fail(&mut self, cause: fmt::Arguments<'_>) {
        self.answered = None;
        if self.state != State::Skipping {
            self.state = State::Skipping;
            self.outbox.add_line(&format_args!("error: {cause}\r\n"), 0);
        }
    }

    fn drop_case(&mut self) {
        self.answered = None;
        self.parser.reset();
        self.writer = DominoWriter::new();
        self.state = State::BetweenCases;
    }
}

struct Help {
    max_side: usize,
}

impl fmt::Display for Help {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let max_side = self.max_side;
        write!(
            f,
            "gridfall: send a judge's case, and its answer comes back.\r\n\
            DomiNo Grid: ROWS COLUMNS, rows of X and ., then ROW COLUMN DIRECTION.\r\n\
            Diamond: 8 rows of 8 of ROYGBPW, then ROW COLUMN ROW COLUMN. Play it by the keys.\r\n\
            Ctrl-C drops a case, and Ctrl-D ends one. Grids go up to {max_side}x{max_side}.\r\n"
        )
    }
}
