//! Both judges on a text that `page/judge.js` gives a piece at a time. It is read as the command
//! reads a file: lines count from its start, and an error or a heading of output ends it.

use core::fmt::{self, Write};

use gridfall_app::{Command, Micros, Page};
use gridfall_core::domino::{Packed, PackedChain, packed_capacity};
use gridfall_core::judge::strict::MAX_SIDE;
use gridfall_core::judge::{
    DominoWriter, Error, Mixed, MixedCase, OFF_BOARD_WARNING, OUTPUT_HEADING_NOTE, Parser,
};

use crate::board;
use crate::page::{self, INPUT_LEN, Output};

const BYTES: usize = packed_capacity(MAX_SIDE, MAX_SIDE);
/// A slot for every domino, so that no grid is refused.
const QUEUE: usize = MAX_SIDE * MAX_SIDE;

static mut CHAIN: PackedChain<BYTES, QUEUE> = PackedChain::new();

pub(crate) struct Judge {
    parser: Parser<Mixed<'static, BYTES, QUEUE, Packed>>,
    text: Findings,
}

/// What one text has held so far.
#[derive(Default)]
struct Findings {
    writer: DominoWriter,
    answered: usize,
    last_case: Option<MixedCase>,
    /// The line of the first move that is off the board, and how many more there are.
    off_board: Option<(usize, usize)>,
    output_line: Option<usize>,
    error: Option<Error>,
    /// Whether the text has ended, and its last case has gone on screen.
    is_shown: bool,
}

/// Forgets the last text, however much of it was read.
#[unsafe(no_mangle)]
extern "C" fn begin_text(now: Micros) {
    let board = board();
    board.judge.parser.reset();
    board.judge.text = Findings::default();
    // The next case overwrites the cells of a grid that is on screen.
    if board.handheld.view().page == Page::Grid {
        board.handheld.command(Command::Cancel, now, drop);
    }
}

/// Reads the input as the text's next piece, and outputs the answers. An empty piece is the
/// text's end. Tells whether it wants another.
#[unsafe(no_mangle)]
extern "C" fn read_piece() -> bool {
    let (judge, mut buffer) = (&mut board().judge, [0; INPUT_LEN]);
    let piece = page::input(&mut buffer);
    judge.text.error = judge.read(piece).err();
    judge.text.output_line = judge.parser.output_line();
    !piece.is_empty() && judge.text.error.is_none() && judge.text.output_line.is_none()
}

/// Puts the last case of a text that had no error on screen, if it has one.
#[unsafe(no_mangle)]
extern "C" fn show_last_case(now: Micros) {
    let board = board();
    match board.judge.text.last_case {
        Some(MixedCase::Diamond(case)) => board.handheld.show_board(case.board(), now, drop),
        Some(MixedCase::Domino(case)) => board.handheld.show_grid(case, now, drop),
        None => return,
    }
    board.judge.text.is_shown = true;
}

/// Outputs how many cases were answered, and any warning, note and error.
#[unsafe(no_mangle)]
extern "C" fn write_report() {
    let _ = write!(Output, "{}", board().judge.text);
}

/// The line of the text's error, or 0 if it has none.
#[unsafe(no_mangle)]
extern "C" fn error_line() -> usize {
    board().judge.text.error.map_or(0, |error| error.line())
}

#[unsafe(no_mangle)]
extern "C" fn error_column() -> usize {
    board().judge.text.error.map_or(0, |error| error.column())
}

impl Judge {
    /// # Safety
    ///
    /// It takes the only chain, so it may be called only once.
    pub(crate) unsafe fn new() -> Self {
        let chain = &raw mut CHAIN;
        // SAFETY: by the caller's promise, there is no other reference.
        let parser = Parser::mixed(unsafe { &mut *chain }, MAX_SIDE);
        Self { parser, text: Findings::default() }
    }

    /// The chain of the case on screen. There is none while a text is being read.
    pub(crate) fn chain(&mut self) -> Option<&mut PackedChain<BYTES, QUEUE>> {
        self.text.is_shown.then(|| self.parser.chain())
    }

    fn read(&mut self, mut piece: &[u8]) -> Result<(), Error> {
        if piece.is_empty()
            && let Some(case) = self.parser.finish()?
        {
            self.answer(case);
        }
        while let Some(case) = self.parser.feed(&mut piece)? {
            self.answer(case);
        }
        Ok(())
    }

    fn answer(&mut self, case: MixedCase) {
        let text = &mut self.text;
        text.answered += 1;
        text.last_case = Some(case);
        match case {
            MixedCase::Diamond(case) => {
                text.writer = DominoWriter::new();
                page::output(case.answer_line().as_bytes());
                if !case.is_on_board() {
                    match &mut text.off_board {
                        Some((_, more)) => *more += 1,
                        None => text.off_board = Some((case.line(), 0)),
                    }
                }
            }
            MixedCase::Domino(_) => {
                let chain = self.parser.chain();
                assert!(chain.run().is_ok(), "the queue has a slot for every domino");
                page::output(text.writer.gap());
                let (mut sent, mut buffer) = (0, [0; 1024]);
                while let part @ [_, ..] = chain.read_text(sent, &mut buffer) {
                    page::output(part);
                    sent += part.len();
                }
            }
        }
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.answered {
            1 => writeln!(f, "1 case answered.")?,
            count => writeln!(f, "{count} cases answered.")?,
        }
        if let Some((line, more)) = self.off_board {
            write!(f, "Line {line}: warning: {OFF_BOARD_WARNING}")?;
            if more > 0 {
                write!(f, " (and {more} more like it)")?;
            }
            writeln!(f)?;
        }
        if let Some(line) = self.output_line {
            writeln!(f, "Line {line}: note: {OUTPUT_HEADING_NOTE}")?;
        }
        if let Some(error) = self.error {
            let (case, line, column) = (self.answered + 1, error.line(), error.column());
            writeln!(f, "Case {case}, line {line}, column {column}: error: {error}")?;
            if let Some(help) = error.help() {
                writeln!(f, "help: {help}")?;
            }
        }
        Ok(())
    }
}
