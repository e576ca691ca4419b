//! `gridfall validate`: input held to the statement.

use std::ffi::OsString;
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridfall_core::judge::Parser;
use gridfall_core::judge::strict::{self, Breach};

use crate::args::Problem;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::source::{Source, inputs_at};
use crate::storage;

/// As the Kattis problem package format has them.
const VALID: u8 = 42;
const INVALID: u8 = 43;

pub(crate) fn run(problem: Problem, paths: &[PathBuf], kattis: bool) -> ExitCode {
    let (mut is_invalid, mut is_unread) = (false, false);
    let mut note = |failure: Failure| {
        is_invalid |= matches!(failure, Failure::Input(_));
        is_unread |= matches!(failure, Failure::Other(_));
        failure.print();
    };
    for path in paths {
        match inputs_at(path) {
            Ok(inputs) => {
                inputs.iter().filter_map(|input| validate(problem, input).err()).for_each(&mut note)
            }
            Err(failure) => note(failure),
        }
    }
    match (is_unread, kattis) {
        (true, _) => ExitCode::FAILURE,
        (false, true) => if is_invalid { INVALID } else { VALID }.into(),
        (false, false) => u8::from(is_invalid).into(),
    }
}

/// The command line, less what a problem package has added after `--kattis` for a
/// validator of its own. That is all that is not the problem's name, an input or a call for help.
pub(crate) fn without_package_arguments(mut args: Vec<OsString>) -> Vec<OsString> {
    let is_validating = args.get(1).is_some_and(|command| command == "validate");
    if let Some(flag) = args.iter().position(|arg| is_validating && arg == "--kattis") {
        let is_ours = |arg: &OsString| {
            let path = Path::new(arg);
            let is_file =
                path.exists() && inputs_at(path).is_ok() || path.extension() == Some("in".as_ref());
            is_file || ["-", "-h", "--help"].iter().any(|ours| arg == ours)
        };
        // The problem's name may come straight after the flag.
        let added = args.split_off((flag + 1).max(4).min(args.len()));
        args.extend(added.into_iter().filter(is_ours));
    }
    args
}

/// It writes nothing, so that a closed pipe cannot change the verdict.
fn validate(problem: Problem, path: &Path) -> Result {
    let source = Source::open_strict(path)?;
    let (name, mut number) = (source.name().to_owned(), 0u64);
    let mut judge = |breach: Option<Breach>| {
        number += 1;
        breach.map_or(Ok(Continue(())), |breach| {
            let (line, column) = (breach.line(), breach.column());
            Err(Failure::Input(format!("{name}:{line}:{column}: error: case {number}: {breach}")))
        })
    };
    Output::with(|output| match problem {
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
    })
}
