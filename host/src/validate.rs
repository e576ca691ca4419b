//! `gridfall validate`: input held to the statement.

use std::ops::ControlFlow::Continue;
use std::path::Path;
use std::process::ExitCode;

use gridfall_core::judge::Parser;
use gridfall_core::judge::strict::{self, Breach};

use crate::args::Problem;
use crate::failure::{Failure, Result, exit_status};
use crate::output::Output;
use crate::source::Source;
use crate::storage;

/// As the Kattis problem package format has them.
const VALID: u8 = 42;
const INVALID: u8 = 43;

pub fn run(problem: Problem, path: &Path, kattis: bool) -> ExitCode {
    let result = Output::with(|output| validate(problem, Source::open_strict(path)?, output));
    let verdict = match result {
        Ok(()) => Some(VALID),
        Err(Failure::Input(_)) => Some(INVALID),
        Err(_) => None,
    };
    let status = exit_status(result);
    verdict.filter(|_| kattis).map_or(status, ExitCode::from)
}

/// It writes nothing, so that a closed pipe cannot change the verdict.
fn validate(problem: Problem, source: Source, output: &mut Output) -> Result {
    let (name, mut number) = (source.name().to_owned(), 0u64);
    let mut judge = |breach: Option<Breach>| {
        number += 1;
        breach.map_or(Ok(Continue(())), |breach| {
            let (line, column) = (breach.line(), breach.column());
            Err(Failure::Input(format!("{name}:{line}:{column}: error: case {number}: {breach}")))
        })
    };
    match problem {
        Problem::Diamond => source.for_each_case(&mut Parser::diamond(), output, |case, _, _| {
            judge(strict::diamond(&case))
        }),
        Problem::Domino => {
            let mut chain = storage::chain();
            let mut parser = Parser::domino(&mut chain, strict::MAX_SIDE);
            source.for_each_case(&mut parser, output, |case, parser, _| {
                judge(strict::first_tie(&case, parser.chain()).map_err(Failure::other)?)
            })
        }
    }
}
