//! The files that the user names.

use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};

use gridfall_core::domino::Cell;
use gridfall_core::judge::Parser;
use gridfall_core::judge::strict::{self, Breach};

use crate::args::Problem;
use crate::case::{Case, Grid};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::source::{Source, is_standard};
use crate::storage;

/// A file's name and cases. Its layout may be loose, since the program is given the cases
/// in strict form, but any other broken promise is an error.
pub fn read(problem: Problem, path: &Path) -> Result<(String, Vec<Case>)> {
    let (source, mut cases) = (Source::open(path)?, Vec::new());
    let name = source.name().to_owned();
    let mut keep = |case, breach: Option<Breach>| {
        cases.push(case);
        breach.map_or(Ok(Continue(())), |breach| {
            let (line, number) = (breach.line(), cases.len());
            Err(Failure::Input(format!("{name}:{line}: error: case {number}: {breach}")))
        })
    };
    let read = Output::with(|output| match problem {
        Problem::Diamond => source.for_each_case(&mut Parser::diamond(), output, |case, _, _| {
            keep(Case::Diamond(case.board(), case.swap()), strict::diamond(&case))
        }),
        Problem::Domino => {
            let mut chain = storage::chain();
            let mut parser = Parser::domino(&mut chain, strict::MAX_SIDE);
            source.for_each_case(&mut parser, output, |case, parser, _| {
                let chain = parser.chain();
                let (size, push) = ((chain.rows(), chain.cols()), (case.pos, case.direction));
                let grid = Grid::new(size, push, |pos| chain.get(pos) != Some(Cell::Empty));
                keep(Case::Domino(grid), strict::first_tie(&case, chain).map_err(Failure::other)?)
            })
        }
    });
    match read {
        Err(Failure::Input(report)) => Err(Failure::Input(format!(
            "{report}\nnote: the input breaks the statement's promises, so the program was not run"
        ))),
        Ok(()) if cases.is_empty() => Err(Failure::Other(format!("{name} has no cases"))),
        read => read.map(|()| (name, cases)),
    }
}

pub fn check_destination(save: &Path, inputs: &[PathBuf]) -> Result {
    // Only a plain file can be lost, and to open a named pipe could block.
    let is_lost = |input: &PathBuf| {
        save.is_file() && input.is_file() && same_file::is_same_file(save, input).unwrap_or(false)
    };
    if is_standard(save) {
        Err(Failure::other("--save needs a file's name, not -"))
    } else if inputs.iter().any(is_lost) {
        Err(Failure::other("--save names an input, which would be overwritten"))
    } else {
        Ok(())
    }
}
