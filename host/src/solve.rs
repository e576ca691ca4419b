//! `gridfall domino` and `gridfall diamond`: the judge's output and nothing else.

use std::ops::ControlFlow::Continue;
use std::path::PathBuf;

use gridfall_core::judge::{DominoWriter, Parser};

use crate::failure::{Failure, Result, tell};
use crate::output::Output;
use crate::source::Source;
use crate::storage::{self, MAX_SIDE};

/// Moves off the board that get a warning each. The rest are counted.
const WARNINGS: u64 = 3;

pub fn domino(paths: &[PathBuf]) -> Result {
    let mut chain = storage::chain();
    let mut parser = Parser::domino(&mut chain, MAX_SIDE);
    let mut writer = DominoWriter::new();
    Output::with(|output| {
        paths.iter().try_for_each(|path| {
            Source::open(path)?.for_each_case(
                &mut parser,
                output,
                #[inline(always)]
                |_, parser, output| {
                    let chain = parser.chain();
                    chain.run().map_err(Failure::other)?;
                    output.write(writer.gap())?;
                    output.write(chain.text()).map(Continue)
                },
            )
        })
    })
}

pub fn diamond(paths: &[PathBuf]) -> Result {
    let mut off_board = 0;
    let result = Output::with(|output| {
        paths.iter().try_for_each(|path| diamonds(Source::open(path)?, &mut off_board, output))
    });
    if off_board > WARNINGS && !matches!(result, Err(Failure::ClosedPipe)) {
        tell(format_args!("gridfall: warning: {off_board} moves in all were off the board"));
    }
    result
}

fn diamonds(source: Source, off_board: &mut u64, output: &mut Output) -> Result {
    let name = source.name().to_owned();
    source.for_each_case(
        &mut Parser::diamond(),
        output,
        #[inline(always)]
        |case, _, output| {
            if !case.is_on_board() {
                *off_board += 1;
                if *off_board <= WARNINGS {
                    output.flush()?;
                    warn_off_board(&name, case.line());
                }
            }
            output.write(case.answer_line().as_bytes()).map(Continue)
        },
    )
}

#[cold]
fn warn_off_board(name: &str, line: usize) {
    tell(format_args!(
        "{name}:{line}: warning: a cell of this move is off the board; positions count from 1 to 8"
    ));
}
