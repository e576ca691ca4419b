//! `gridfall domino` and `gridfall diamond`: the judge's output and nothing else.

mod connection;
mod remote;

use std::ops::ControlFlow::Continue;
use std::path::PathBuf;

use gridfall_core::judge::{DiamondCase, DominoCase, DominoWriter, OFF_BOARD_WARNING, Parser};
use remote::Remote;

use crate::args::{Problem, Solve};
use crate::failure::{Failure, Result, tell};
use crate::output::{Flush, Output};
use crate::source::Source;
use crate::storage::{self, Chain, MAX_SIDE};

/// Moves off the board that get a warning each. The rest are counted.
const WARNINGS: u64 = 3;

/// Who writes the answer to a case from `file`: this computer, or a board.
trait Solver: Flush {
    /// The answer goes after `gap`.
    fn domino(&mut self, file: &str, case: DominoCase, chain: &mut Chain, gap: &[u8]) -> Result;
    fn diamond(&mut self, file: &str, case: &DiamondCase) -> Result;
}

impl Solver for Output {
    #[inline(always)]
    fn domino(&mut self, _: &str, _: DominoCase, chain: &mut Chain, gap: &[u8]) -> Result {
        chain.run().map_err(Failure::other)?;
        self.write(gap)?;
        self.write(chain.text())
    }

    #[inline(always)]
    fn diamond(&mut self, _: &str, case: &DiamondCase) -> Result {
        self.write(case.answer_line().as_bytes())
    }
}

pub(crate) fn run(problem: Problem, Solve { paths, port }: &Solve) -> Result {
    let mut off_board = 0;
    let result = Output::with(|output| match port {
        None => solve(problem, paths, &mut off_board, output),
        Some(port) => {
            let mut remote = Remote::open(port, output)?;
            let result = solve(problem, paths, &mut off_board, &mut remote);
            remote.flush().and(result)
        }
    });
    if off_board > WARNINGS && !matches!(result, Err(Failure::ClosedPipe)) {
        tell(format_args!("gridfall: warning: {off_board} moves in all were off the board"));
    }
    result
}

fn solve(
    problem: Problem,
    paths: &[PathBuf],
    off_board: &mut u64,
    solver: &mut impl Solver,
) -> Result {
    match problem {
        Problem::Domino => dominoes(paths, solver),
        Problem::Diamond => {
            paths.iter().try_for_each(|path| diamonds(Source::open(path)?, off_board, solver))
        }
    }
}

fn dominoes(paths: &[PathBuf], solver: &mut impl Solver) -> Result {
    let mut chain = storage::chain();
    let mut parser = Parser::domino(&mut chain, MAX_SIDE);
    let mut writer = DominoWriter::new();
    paths.iter().try_for_each(|path| {
        let source = Source::open(path)?;
        let name = source.name().to_owned();
        source.for_each_case(
            &mut parser,
            solver,
            #[inline(always)]
            |case, parser, solver| {
                solver.domino(&name, case, parser.chain(), writer.gap()).map(Continue)
            },
        )
    })
}

fn diamonds(source: Source, off_board: &mut u64, solver: &mut impl Solver) -> Result {
    let name = source.name().to_owned();
    source.for_each_case(
        &mut Parser::diamond(),
        solver,
        #[inline(always)]
        |case, _, solver| {
            if !case.is_on_board() {
                *off_board += 1;
                if *off_board <= WARNINGS {
                    solver.flush()?;
                    warn_off_board(&name, case.line());
                }
            }
            solver.diamond(&name, &case).map(Continue)
        },
    )
}

#[cold]
fn warn_off_board(name: &str, line: usize) {
    tell(format_args!("{name}:{line}: warning: {OFF_BOARD_WARNING}"));
}
